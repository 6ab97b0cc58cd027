package workload

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

const restartedAt = "kubectl.kubernetes.io/restartedAt"

// Digests identify a pod template by what it means. Templates that a controller takes as equal have the same digests,
// whatever their spelling and whichever version of the Kubernetes library reads them.
type Digests struct {
	Whole string
	// Config covers all but the images and the restart time.
	Config string
}

// DigestsOf returns the template's digests. They are empty for a nil template.
func DigestsOf(t *corev1.PodTemplateSpec) Digests {
	if t == nil {
		return Digests{}
	}
	filled := withDefaults(t)
	whole := DigestOfValues(filled)
	return Digests{Whole: whole, Config: DigestOfValues(clearImagesAndRestart(filled))}
}

// Digest returns DigestsOf(t).Whole, at half the cost.
func Digest(t *corev1.PodTemplateSpec) string {
	if t == nil {
		return ""
	}
	return DigestOfValues(withDefaults(t))
}

// JSONDigest is the only digest in a Release that the first version of Bookend stored.
func JSONDigest(t *corev1.PodTemplateSpec) string {
	sum := sha256.New()
	// API types always encode, and a hash takes every write.
	_ = json.NewEncoder(sum).Encode(t)
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// Images returns the images of the containers, then of the init containers.
func Images(t *corev1.PodTemplateSpec) []v1alpha1.Image {
	var images []v1alpha1.Image
	for _, c := range slices.Concat(t.Spec.Containers, t.Spec.InitContainers) {
		images = append(images, v1alpha1.Image{Container: c.Name, Image: c.Image})
	}
	return images
}

// Describe returns what a Release keeps of a template.
func Describe(t *corev1.PodTemplateSpec) v1alpha1.Template {
	digests := DigestsOf(t)
	return v1alpha1.Template{
		Digest: digests.Whole, ConfigDigest: digests.Config,
		Restart: t.Annotations[restartedAt], Images: Images(t),
	}
}

// KeepRestartTime does to a template what applying it over a live one would. Either may be nil.
func KeepRestartTime(t, live *corev1.PodTemplateSpec) {
	if t != nil && live != nil && t.Annotations[restartedAt] == "" && live.Annotations[restartedAt] != "" {
		metav1.SetMetaDataAnnotation(&t.ObjectMeta, restartedAt, live.Annotations[restartedAt])
	}
}

// clearImagesAndRestart changes the template, and returns it.
func clearImagesAndRestart(t *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	delete(t.Annotations, restartedAt)
	for c := range containers(&t.Spec) {
		c.Image = ""
	}
	return t
}

func containers(spec *corev1.PodSpec) iter.Seq[*corev1.Container] {
	return func(yield func(*corev1.Container) bool) {
		for _, list := range [][]corev1.Container{spec.Containers, spec.InitContainers} {
			for i := range list {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// WithImages returns a copy of the template whose containers have these images.
func WithImages(t *corev1.PodTemplateSpec, images []v1alpha1.Image) *corev1.PodTemplateSpec {
	t = t.DeepCopy()
	for c := range containers(&t.Spec) {
		if at := slices.IndexFunc(images, func(i v1alpha1.Image) bool { return i.Container == c.Name }); at >= 0 {
			c.Image = images[at].Image
		}
	}
	return t
}

// WithoutRestart returns a copy of the template with the API server's defaults, and with no restart time.
func WithoutRestart(t *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	filled := withDefaults(t)
	delete(filled.Annotations, restartedAt)
	return filled
}
