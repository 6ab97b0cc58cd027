package workload_test

import (
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestChangesAreToldByPathAndNeverByValue(t *testing.T) {
	earlier := rt.YAML[corev1.PodTemplateSpec](`{metadata: {annotations: {sum: a}}, spec: {hostNetwork: true,
  volumes: [{name: tmp, emptyDir: {}}], containers: [{name: app, image: "app:1",
  resources: {limits: {memory: 64Mi}}, env: [{name: KEPT, value: a}, {name: PASSWORD, value: a}]}]}}`)
	now := rt.YAML[corev1.PodTemplateSpec](`{metadata: {annotations: {sum: b}}, spec: {dnsPolicy: ClusterFirst,
  volumes: [{name: tmp, secret: {secretName: a}}], containers: [{name: app, image: "app:2",
  resources: {limits: {memory: "67108864"}}, env: [{name: PASSWORD, value: b}, {name: KEPT, value: a}]}]}}`)
	rt.Equal(t, "the paths", workload.Changed(earlier, now), []string{
		"metadata.annotations[sum]", "spec.containers[app].env[PASSWORD]", "spec.containers[app].image",
		"spec.hostNetwork", "spec.volumes[tmp]",
	})

	const password = "spec.containers[app].env[PASSWORD]"
	for i := range 100 {
		now.Annotations[fmt.Sprint("padding-", i)] = "x"
	}
	for name, paths := range map[string][]string{
		"many": workload.Changed(earlier, now), "unknown": workload.Changed(nil, now),
	} {
		rt.Equal(t, name+": they are few", len(paths) <= 5, true)
		rt.Equal(t, name+": none is hidden", slices.Contains(workload.WithPathsBelow(paths, now), password), true)
	}
}
