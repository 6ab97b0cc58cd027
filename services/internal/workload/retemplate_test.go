package workload_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestRetemplateKeepsWhatOthersAddedToThePod(t *testing.T) {
	const onNode = `{nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
    {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]}}}`
	good := rt.YAML[corev1.PodTemplateSpec](`
metadata: {labels: {app: web, version: "1"}}
spec:
  tolerations: [{key: old}]
  containers: [{name: app, image: "app:1", resources: {limits: {memory: 64Mi}}}, {name: logs, image: logs}]`)
	held := rt.YAML[corev1.PodTemplateSpec](`
metadata: {labels: {app: web, version: "2"}, annotations: {checksum: new}}
spec:
  priorityClassName: high
  affinity: {podAntiAffinity: {}}
  tolerations: [{key: new}]
  volumes: [{name: config}]
  initContainers: [{name: setup}]
  containers:
  - name: app
    image: app:2
    env: [{name: NEW}]
    volumeMounts: [{name: config, mountPath: /c}]
    resources: {limits: {memory: 128Mi}}`)
	pod := rt.YAML[corev1.Pod](`
metadata:
  labels: {app: web, version: "2", controller-revision-hash: h2, pod-template-generation: "2"}
  annotations: {checksum: new, mesh: injected}
spec:
  priorityClassName: high
  priority: 100
  affinity: ` + onNode + `
  tolerations: [{key: new}, {key: not-ready}]
  volumes: [{name: config}, {name: data}]
  initContainers: [{name: setup}, {name: iptables}]
  containers:
  - name: app
    image: app:2
    env: [{name: NEW}, {name: INJECTED}]
    volumeMounts: [{name: config, mountPath: /c}, {name: token, mountPath: /t}]
    resources: {limits: {memory: 128Mi}, requests: {memory: 128Mi}}
  - {name: proxy}`)
	want := rt.YAML[corev1.Pod](`
metadata: {labels: {app: web, version: "1", controller-revision-hash: h1}, annotations: {mesh: injected}}
spec:
  affinity: ` + onNode + `
  tolerations: [{key: old}, {key: not-ready}]
  volumes: [{name: data}]
  initContainers: [{name: iptables}]
  containers:
  - name: app
    image: app:1
    env: [{name: INJECTED}]
    volumeMounts: [{name: token, mountPath: /t}]
    resources: {limits: {memory: 64Mi}}
  - {name: logs, image: logs}
  - {name: proxy}`)
	rt.Equal(t, "the error", workload.Retemplate(pod, held, good, "h1"), nil)
	rt.Equal(t, "the pod", pod, want)
	rt.Equal(t, "its node", workload.NodeOf(pod), "a")
}

func TestAStandInPodKeepsTheNodesAndThePodLimitsOfItsOwnTemplate(t *testing.T) {
	const (
		affinity = "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{%s}]}}}"
		named    = "matchFields: [{key: metadata.name, operator: In, values: [a]}]"
		onGPUs   = "matchExpressions: [{key: gpu, operator: Exists}]"
	)
	good := rt.YAML[corev1.PodTemplateSpec]("spec: {resources: {limits: {cpu: 1}}, " + fmt.Sprintf(affinity, onGPUs) + "}")
	held := rt.YAML[corev1.PodTemplateSpec]("spec: {resources: {limits: {cpu: 2}}}")
	pod := rt.YAML[corev1.Pod](
		"spec: {resources: {limits: {cpu: 2}, requests: {cpu: 2}}, " + fmt.Sprintf(affinity, named) + "}")
	rt.Equal(t, "the error", workload.Retemplate(pod, held, good, "h1"), nil)
	want := rt.YAML[corev1.Pod]("spec: {resources: {limits: {cpu: 1}}, " + fmt.Sprintf(affinity, named+", "+onGPUs) + "}")
	rt.Equal(t, "the pod", equality.Semantic.DeepEqual(pod.Spec, want.Spec), true)
	rt.Equal(t, "nodes that it selects", []bool{
		workload.Selects(good, rt.YAML[corev1.Node]("metadata: {labels: {gpu: a}}")), workload.Selects(good, &corev1.Node{}),
	}, []bool{true, false})
}
