package workload

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// Need is a ConfigMap or a Secret without which a pod cannot start.
type Need struct {
	Kind, Name string
	// Key is empty if the pod needs no key in particular.
	Key string
}

// The kinds of Need.
const (
	KindConfigMap = "ConfigMap"
	KindSecret    = "Secret"
)

func (n Need) String() string {
	if n.Key == "" {
		return n.Kind + " " + n.Name
	}
	return fmt.Sprintf("key %s of %s %s", n.Key, n.Kind, n.Name)
}

// NeedsOf returns what the pod refers to and does not mark as optional, each once.
func NeedsOf(spec *corev1.PodSpec) []Need {
	var all needs
	for c := range containers(spec) {
		all.addEnvironment(c)
	}
	for _, volume := range spec.Volumes {
		all.addVolume(volume.VolumeSource)
	}
	return all
}

type needs []Need

func (all *needs) add(kind, name string, optional *bool, items ...corev1.KeyToPath) {
	for _, item := range append([]corev1.KeyToPath{{}}, items...) {
		if need := (Need{kind, name, item.Key}); !ptr.Deref(optional, false) && !slices.Contains(*all, need) {
			*all = append(*all, need)
		}
	}
}

func (all *needs) addEnvironment(c *corev1.Container) {
	for _, source := range c.EnvFrom {
		if ref := source.ConfigMapRef; ref != nil {
			all.add(KindConfigMap, ref.Name, ref.Optional)
		}
		if ref := source.SecretRef; ref != nil {
			all.add(KindSecret, ref.Name, ref.Optional)
		}
	}
	for _, variable := range c.Env {
		source := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{})
		if ref := source.ConfigMapKeyRef; ref != nil {
			all.add(KindConfigMap, ref.Name, ref.Optional, corev1.KeyToPath{Key: ref.Key})
		}
		if ref := source.SecretKeyRef; ref != nil {
			all.add(KindSecret, ref.Name, ref.Optional, corev1.KeyToPath{Key: ref.Key})
		}
	}
}

func (all *needs) addVolume(v corev1.VolumeSource) {
	if ref := v.ConfigMap; ref != nil {
		all.add(KindConfigMap, ref.Name, ref.Optional, ref.Items...)
	}
	if ref := v.Secret; ref != nil {
		all.add(KindSecret, ref.SecretName, ref.Optional, ref.Items...)
	}
	for _, source := range ptr.Deref(v.Projected, corev1.ProjectedVolumeSource{}).Sources {
		if ref := source.ConfigMap; ref != nil {
			all.add(KindConfigMap, ref.Name, ref.Optional, ref.Items...)
		}
		if ref := source.Secret; ref != nil {
			all.add(KindSecret, ref.Name, ref.Optional, ref.Items...)
		}
	}
}
