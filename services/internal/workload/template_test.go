package workload_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func container(fields string) *corev1.PodTemplateSpec {
	return rt.YAML[corev1.PodTemplateSpec](`spec: {containers: [{name: app, image: "app:1", ` + fields + `}]}`)
}

func pod(fields string) *corev1.PodTemplateSpec {
	return rt.YAML[corev1.PodTemplateSpec](`spec: {containers: [{name: app, image: "app:1"}], ` + fields + `}`)
}

func TestTemplatesThatAControllerTakesAsEqualHaveOneDigest(t *testing.T) {
	const probeDefaults = "timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3"
	for name, pair := range map[string][2]*corev1.PodTemplateSpec{
		"bytes": {
			container("resources: {limits: {memory: 64Mi}}"), container("resources: {limits: {memory: 67108864}}"),
		},
		"cores":         {container("resources: {limits: {cpu: 0.5}}"), container("resources: {limits: {cpu: 500m}}")},
		"an empty list": {container(""), container("env: []")},
		"an empty map":  {pod(""), pod("nodeSelector: {}")},
		"pod defaults":  {pod(""), pod("dnsPolicy: ClusterFirst, securityContext: {}, terminationGracePeriodSeconds: 30")},
		"the account":   {pod("serviceAccount: a"), pod("serviceAccountName: a")},
		"pull policy":   {container(""), container("imagePullPolicy: IfNotPresent")},
		"a port": {
			container("ports: [{containerPort: 80}]"), container("ports: [{containerPort: 80, protocol: TCP}]"),
		},
		"a volume": {pod("volumes: [{name: v}]"), pod("volumes: [{name: v, emptyDir: {}}]")},
		"a mode":   {pod("volumes: [{secret: {}}]"), pod("volumes: [{secret: {defaultMode: 420}}]")},
		"a probe": {
			container("readinessProbe: {httpGet: {port: 80}}"),
			container("readinessProbe: {httpGet: {port: 80, path: /, scheme: HTTP}, " + probeDefaults + "}"),
		},
	} {
		rt.Equal(t, name, workload.DigestsOf(pair[0]), workload.DigestsOf(pair[1]))
	}
}

func TestTemplatesThatMeanSomethingElseDiffer(t *testing.T) {
	seen := map[string]int{}
	for i, template := range []*corev1.PodTemplateSpec{
		container(""), container("imagePullPolicy: Always"), container("args: ['']"), container("args: [a, b]"),
		container("args: [b, a]"), container(`args: ["a\nb"]`), container("command: [a, b]"),
		container("securityContext: {}"), container("securityContext: {runAsUser: 0}"),
		container("resources: {limits: {memory: 64M}}"), container("resources: {limits: {memory: 64Mi}}"),
		container("resources: {limits: {memory: 0}}"), container("readinessProbe: {tcpSocket: {port: 80}}"),
		container("readinessProbe: {tcpSocket: {port: '80'}}"), pod("nodeSelector: {a: ''}"),
		pod("automountServiceAccountToken: false"), pod("terminationGracePeriodSeconds: 0"),
	} {
		if other, found := seen[workload.Digest(template)]; found {
			t.Errorf("templates %d and %d have one digest", other, i)
		}
		seen[workload.Digest(template)] = i
	}
}

// Releases store these, so a change here makes every workload that has no revision left look new.
func TestTheDigestsStayAsTheyAreStored(t *testing.T) {
	template := container("resources: {limits: {memory: 64Mi}}, readinessProbe: {httpGet: {port: http}}")
	rt.Equal(t, "digests", workload.DigestsOf(template), workload.Digests{
		Whole: "20193e04b886a8e13caf7f7d82dd6762", Config: "4fbb15fac95bfe2026091eacf9cd51e9",
	})
}
