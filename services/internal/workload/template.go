package workload

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

const restartedAt = "kubectl.kubernetes.io/restartedAt"

// Digest identifies a pod template.
func Digest(t *corev1.PodTemplateSpec) string {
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
	config := t.DeepCopy()
	delete(config.Annotations, restartedAt)
	for _, containers := range [][]corev1.Container{config.Spec.Containers, config.Spec.InitContainers} {
		for i := range containers {
			containers[i].Image = ""
		}
	}
	return v1alpha1.Template{Digest: Digest(t), Config: Digest(config), Restart: t.Annotations[restartedAt], Images: Images(t)}
}
