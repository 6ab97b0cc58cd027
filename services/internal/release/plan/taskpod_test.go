package plan_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestATasksPodHasWhatItNeedsAndIsNotOneOfTheWorkloads(t *testing.T) {
	from := rt.YAML[corev1.PodTemplateSpec](`
metadata: {labels: {app: web}, annotations: {container.apparmor.security.beta.kubernetes.io/logs: unconfined}}
spec:
  hostname: web
  affinity: {nodeAffinity: {}, podAntiAffinity: {}}
  volumes: [{name: config}]
  initContainers: [{name: wait}, {name: fetch}, {name: proxy, restartPolicy: Always}]
  containers:
  - {name: logs}
  - name: web
    args: [serve]
    resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]
    env: [{name: DB}]
    ports: [{containerPort: 80}]
    readinessProbe: {}
    volumeMounts: [{name: config, mountPath: /c}, {name: claim, mountPath: /d}]
    volumeDevices: [{name: claim, devicePath: /e}]`)
	for _, c := range []struct{ job, want string }{
		{
			`{fromWorkload: {container: web, initContainers: [fetch]}, command: [migrate], env: [{name: DRY}],
  labels: {role: task}}`, `
metadata: {labels: {role: task}, annotations: {bookend.dev/container: web}}
spec:
  restartPolicy: Never
  affinity: {nodeAffinity: {}}
  volumes: [{name: config}]
  initContainers: [{name: fetch}, {name: proxy, restartPolicy: Always}]
  containers:
  - {name: web, command: [migrate], env: [{name: DB}, {name: DRY}], volumeMounts: [{name: config, mountPath: /c}]}`,
		},
		{
			"{template: {spec: {restartPolicy: OnFailure, containers: [{name: own, command: [run]}]}}, args: [up]}",
			`
metadata: {annotations: {bookend.dev/container: own}}
spec: {restartPolicy: Never, containers: [{name: own, command: [run], args: [up]}]}`,
		},
	} {
		pod, err := plan.TaskPod(rt.YAML[v1alpha1.JobTask](c.job), from)
		rt.Equal(t, "the error", rt.Message(err), "")
		rt.Equal(t, c.job, pod, rt.YAML[corev1.PodTemplateSpec](c.want))
	}
	rt.Equal(t, "the workload's own labels", from.Labels, map[string]string{"app": "web"})
}

func TestATaskWithNoPodSaysWhy(t *testing.T) {
	for job, want := range map[string]string{"fromWorkload: {}": "the workload is gone", "template: {}": "no container"} {
		_, err := plan.TaskPod(rt.YAML[v1alpha1.JobTask](job), nil)
		rt.Contains(t, job, rt.Message(err), want)
	}
}
