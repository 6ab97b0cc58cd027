package workload

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// withDefaults returns a copy of the template with what the API server fills in. It does not do so inside a custom
// resource, whose controller takes a template with and without those values as one.
func withDefaults(t *corev1.PodTemplateSpec) *corev1.PodTemplateSpec {
	filled := t.DeepCopy()
	spec := &filled.Spec
	fill(&spec.DNSPolicy, corev1.DNSClusterFirst)
	fill(&spec.RestartPolicy, corev1.RestartPolicyAlways)
	fill(&spec.SchedulerName, corev1.DefaultSchedulerName)
	fill(&spec.SecurityContext, &corev1.PodSecurityContext{})
	fill(&spec.TerminationGracePeriodSeconds, new(int64(corev1.DefaultTerminationGracePeriodSeconds)))
	fill(&spec.ServiceAccountName, spec.DeprecatedServiceAccount)
	spec.DeprecatedServiceAccount = ""
	for c := range containers(spec) {
		fillContainer(c)
	}
	for i := range spec.Volumes {
		fillVolume(&spec.Volumes[i].VolumeSource)
	}
	return filled
}

func fill[T comparable](field *T, value T) { *field = cmp.Or(*field, value) }

func fillContainer(c *corev1.Container) {
	fill(&c.ImagePullPolicy, pullPolicy(c.Image))
	fill(&c.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	fill(&c.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	for i := range c.Ports {
		fill(&c.Ports[i].Protocol, corev1.ProtocolTCP)
	}
	for _, env := range c.Env {
		if env.ValueFrom != nil && env.ValueFrom.FieldRef != nil {
			fill(&env.ValueFrom.FieldRef.APIVersion, "v1")
		}
	}
	for _, probe := range []*corev1.Probe{c.LivenessProbe, c.ReadinessProbe, c.StartupProbe} {
		if probe != nil {
			fillProbe(probe)
		}
	}
}

// pullPolicy is Always for the tag latest, which is also that of an image with neither a tag nor a digest.
func pullPolicy(image string) corev1.PullPolicy {
	name, _, hasDigest := strings.Cut(image[strings.LastIndex(image, "/")+1:], "@")
	_, tag, hasTag := strings.Cut(name, ":")
	if tag == "latest" || !hasTag && !hasDigest {
		return corev1.PullAlways
	}
	return corev1.PullIfNotPresent
}

func fillProbe(p *corev1.Probe) {
	fill(&p.TimeoutSeconds, 1)
	fill(&p.PeriodSeconds, 10)
	fill(&p.SuccessThreshold, 1)
	fill(&p.FailureThreshold, 3)
	if p.HTTPGet != nil {
		fill(&p.HTTPGet.Path, "/")
		fill(&p.HTTPGet.Scheme, corev1.URISchemeHTTP)
	}
	if p.GRPC != nil {
		fill(&p.GRPC.Service, new(""))
	}
}

func fillVolume(v *corev1.VolumeSource) {
	mode := new(corev1.SecretVolumeSourceDefaultMode)
	switch {
	case *v == corev1.VolumeSource{}:
		v.EmptyDir = &corev1.EmptyDirVolumeSource{}
	case v.Secret != nil:
		fill(&v.Secret.DefaultMode, mode)
	case v.ConfigMap != nil:
		fill(&v.ConfigMap.DefaultMode, mode)
	case v.Projected != nil:
		fill(&v.Projected.DefaultMode, mode)
	case v.DownwardAPI != nil:
		fill(&v.DownwardAPI.DefaultMode, mode)
	case v.HostPath != nil:
		fill(&v.HostPath.Type, new(corev1.HostPathUnset))
	}
}
