package taskpod

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/utils/ptr"
	kjson "sigs.k8s.io/json"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// patchOutline is the parts of a patch that are read here, and not only merged.
type patchOutline struct {
	Metadata struct {
		Labels map[string]*string `json:"labels"`
	} `json:"metadata"`
	Spec struct {
		Containers     []patchItem `json:"containers"`
		InitContainers []patchItem `json:"initContainers"`
		Volumes        []patchItem `json:"volumes"`
	} `json:"spec"`
}

type patchItem struct {
	Name      string   `json:"name"`
	Image     string   `json:"image"`
	Command   []string `json:"command"`
	Args      []string `json:"args"`
	Directive string   `json:"$patch"`
}

func (i patchItem) deletes() bool { return i.Directive == "delete" }

func outline(patch *runtime.RawExtension) (o patchOutline, err error) {
	if patch != nil {
		err = kjson.UnmarshalCaseSensitivePreserveInts(patch.Raw, &o)
	}
	return o, err
}

// patch applies the job's patch, if it has one. whole is the template before it was cut down for the task.
func (p *Pod) patch(job *v1alpha1.JobTask, whole *corev1.PodTemplateSpec) error {
	patch := job.Patch
	if patch == nil {
		return nil
	}
	patched, err := merge(p.PodTemplateSpec, patch)
	if err != nil {
		return err
	}
	o, err := outline(patch)
	if err := cmp.Or(err, o.checkNames(&p.Spec, &whole.Spec, job.Sidecars)); err != nil {
		return err
	}
	p.PodTemplateSpec = patched
	dropMounts(&p.Spec, func(volume string) bool {
		return slices.ContainsFunc(o.Spec.Volumes, func(i patchItem) bool { return i.Name == volume && i.deletes() })
	})
	// A label that the patch sets or deletes is the task's own choice.
	maps.DeleteFunc(p.Inheritable, func(key, _ string) bool {
		_, stated := o.Metadata.Labels[key]
		return stated || !labels.Set(p.Labels).Has(key)
	})
	replaceSources(&p.Spec, &whole.Spec)
	return nil
}

// merge refuses a field that a pod template does not have.
func merge(pod *corev1.PodTemplateSpec, patch *runtime.RawExtension) (*corev1.PodTemplateSpec, error) {
	if path, err := unreadableField(patch.Raw, func(field json.RawMessage) json.RawMessage { return field }); err != nil {
		return nil, fmt.Errorf("%s: %w", strings.TrimPrefix(path, "."), err)
	}
	// API types always encode.
	original, _ := json.Marshal(pod)
	merged, err := strategicpatch.StrategicMergePatch(original, patch.Raw, pod)
	if err != nil {
		return nil, describeMergeError(err)
	}
	patched := &corev1.PodTemplateSpec{}
	unknown, err := kjson.UnmarshalStrict(merged, patched, kjson.DisallowUnknownFields)
	return patched, cmp.Or(append(unknown, err)...)
}

// noMergeKey matches the library's error for a list's item that lacks its key.
var noMergeKey = regexp.MustCompile(`does not contain declared merge key: (\w+)`)

// describeMergeError leaves out the part of the patch that the library quotes, which may hold a variable's value.
func describeMergeError(err error) error {
	if match := noMergeKey.FindStringSubmatch(err.Error()); match != nil {
		return fmt.Errorf("an item of a list lacks the field %s, by which it is merged", match[1])
	}
	cause, _, _ := strings.Cut(err.Error(), "map[")
	return errors.New(strings.TrimSuffix(cause, " in map: "))
}

// checkNames refuses a misspelt name, which a merge would take for a new container or for nothing to delete.
func (o patchOutline) checkNames(pod, whole *corev1.PodSpec, sidecars []string) error {
	for _, list := range []struct {
		field       string
		items       []patchItem
		kept, whole []corev1.Container
	}{
		{"containers", o.Spec.Containers, pod.Containers, whole.Containers},
		{"initContainers", o.Spec.InitContainers, pod.InitContainers, whole.InitContainers},
	} {
		for _, item := range list.items {
			switch {
			case item.Name == "" || named(list.kept, item.Name) != nil:
			case item.deletes() && named(list.whole, item.Name) == nil:
				return fmt.Errorf("spec.%s: there is no %s to delete", list.field, item.Name)
			case item.deletes():
			case item.Image == "" || len(item.Command)+len(item.Args) == 0 && !slices.Contains(sidecars, item.Name):
				return fmt.Errorf("spec.%s: the task's pod has no %s, and a new one needs an image and a command",
					list.field, item.Name)
			}
		}
	}
	known := usedVolumes(whole)
	for _, v := range whole.Volumes {
		known.Insert(v.Name)
	}
	for _, item := range o.Spec.Volumes {
		if item.deletes() && !known.Has(item.Name) {
			return fmt.Errorf("spec.volumes: there is no %s to delete", item.Name)
		}
	}
	return nil
}

// replaceSources lets a patch give a variable or a volume another kind of source. A merge would leave it with both.
func replaceSources(spec, whole *corev1.PodSpec) {
	for c := range containers(spec) {
		was := ptr.Deref(cmp.Or(named(whole.Containers, c.Name), named(whole.InitContainers, c.Name)), corev1.Container{})
		for i, v := range c.Env {
			hadValue := slices.Contains(was.Env, corev1.EnvVar{Name: v.Name, Value: v.Value})
			switch {
			case v.Value == "" || v.ValueFrom == nil:
			case hadValue:
				c.Env[i].Value = ""
			default:
				c.Env[i].ValueFrom = nil
			}
		}
	}
	for i, v := range spec.Volumes {
		at := slices.IndexFunc(whole.Volumes, func(old corev1.Volume) bool { return old.Name == v.Name })
		if at < 0 {
			continue
		}
		// Each field of a volume's source is a pointer to one kind of source.
		added, old := v.VolumeSource, reflect.ValueOf(whole.Volumes[at].VolumeSource)
		for field := range old.NumField() {
			if !old.Field(field).IsZero() {
				reflect.ValueOf(&added).Elem().Field(field).SetZero()
			}
		}
		if added != (corev1.VolumeSource{}) {
			spec.Volumes[i].VolumeSource = added
		}
	}
}

// OwnImages returns those that a task names itself, and does not take from its workload. The job may be nil.
func OwnImages(job *v1alpha1.JobTask) (images []string) {
	if job == nil {
		return nil
	}
	if job.Template != nil {
		for c := range containers(&job.Template.Spec) {
			images = append(images, c.Image)
		}
	}
	// A patch that cannot be read fails the task when its turn comes.
	o, _ := outline(job.Patch)
	for _, item := range slices.Concat(o.Spec.Containers, o.Spec.InitContainers) {
		images = append(images, item.Image)
	}
	return images
}
