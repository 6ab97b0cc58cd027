package taskpod_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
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
metadata: {labels: {role: task}, annotations: {bookend.dev/container: web, bookend.dev/containers: 'fetch,web'}}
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
metadata: {annotations: {bookend.dev/container: own, bookend.dev/containers: own}}
spec: {restartPolicy: Never, containers: [{name: own, command: [run], args: [up]}]}`,
		},
	} {
		pod := mustMake(t, c.job, from)
		for _, key := range []string{"karpenter.sh/do-not-disrupt", "cluster-autoscaler.kubernetes.io/safe-to-evict"} {
			delete(pod.Annotations, key)
		}
		rt.Equal(t, c.job, pod.PodTemplateSpec, rt.YAML[corev1.PodTemplateSpec](c.want))
	}
	rt.Equal(t, "the workload's own labels", from.Labels, map[string]string{"app": "web"})
}

func mustMake(t *testing.T, job string, from *corev1.PodTemplateSpec) *taskpod.Pod {
	t.Helper()
	pod, err := taskpod.Make(rt.YAML[v1alpha1.JobTask](job), from, "h2")
	if err != nil {
		t.Fatalf("%s: %v", job, err)
	}
	return pod
}

func web() *corev1.PodTemplateSpec {
	return rt.YAML[corev1.PodTemplateSpec](`
metadata:
  labels: {name: shop, instance: a, tier: api}
  annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "true"}
spec:
  volumes:
  - {name: uploads, persistentVolumeClaim: {claimName: uploads}}
  - {name: spool, persistentVolumeClaim: {claimName: spool}}
  - {name: info, downwardAPI: {items: [{path: tier, fieldRef: {fieldPath: "metadata.labels['tier']"}}]}}
  initContainers: [{name: wait, restartPolicy: OnFailure}]
  containers:
  - name: web
    restartPolicy: Always
    restartPolicyRules: [{action: Restart}]
    volumeMounts: [{name: uploads, mountPath: /u}]
    env:
    - {name: USER, value: app}
    - {name: URL, value: "$(USER)@$(HOST)"}
    - {name: ADMIN, value: root}
    - {name: NAME, valueFrom: {fieldRef: {fieldPath: "metadata.labels['name']"}}}
    - {name: HASH, valueFrom: {fieldRef: {fieldPath: "metadata.labels['pod-template-hash']"}}}
  - {name: proxy, ports: [{containerPort: 5432, hostPort: 5432}]}
  - {name: shipper, volumeMounts: [{name: spool, mountPath: /s}]}`)
}

// environment resolves the first container's variables in order, as the kubelet does.
func environment(pod *taskpod.Pod) map[string]string {
	resolved := map[string]string{}
	for _, v := range pod.Spec.Containers[0].Env {
		for name, value := range resolved {
			v.Value = strings.ReplaceAll(v.Value, "$("+name+")", value)
		}
		resolved[v.Name] = v.Value
	}
	return resolved
}

func TestATaskHasItsAppsEnvironmentAndEveryUseSeesAnOverride(t *testing.T) {
	for _, c := range []struct{ fields, name, want string }{
		{"", "NAME", "shop"},
		{"", "HASH", "h2"},
		{"env: [{name: USER, value: migrator}]", "URL", "migrator@$(HOST)"},
		{"env: [{name: USER, value: $(ADMIN)}]", "URL", "root@$(HOST)"},
		{"env: [{name: HOST, value: direct}]", "URL", "app@direct"},
		{"env: [{name: URL, value: '$(URL)/db'}]", "URL", "app@$(HOST)/db"},
		{"env: [{name: DSN, value: $(URL)}, {name: HOST, value: direct}]", "DSN", "app@direct"},
		{"patch: {spec: {containers: [{name: web, env: [{name: USER, value: $(ADMIN)}]}]}}", "URL", "root@$(HOST)"},
	} {
		rt.Equal(t, c.fields, environment(mustMake(t, "{fromWorkload: {}, "+c.fields+"}", web()))[c.name], c.want)
	}
	pod := mustMake(t, "fromWorkload: {}", web())
	rt.Equal(t, "a label in a file",
		pod.Spec.Volumes[1].DownwardAPI.Items[0].FieldRef.FieldPath+pod.Annotations["bookend.dev/label-0"],
		"metadata.annotations['bookend.dev/label-0']api")
}

func TestATaskInheritsEachLabelThatDoesNotMakeItAnothersPod(t *testing.T) {
	selectors := func(list ...string) (parsed []*metav1.LabelSelector) {
		for _, typed := range list {
			selector, _ := metav1.ParseToLabelSelector(typed)
			parsed = append(parsed, selector)
		}
		return parsed
	}
	const both = "instance=a,name=shop"
	for _, c := range []struct {
		fields string
		taskpod.Neighbours
		want string
	}{
		{"", taskpod.Neighbours{Claims: selectors("name=shop", "instance in (a, b)")}, "tier=api"},
		{"", taskpod.Neighbours{Claims: selectors(both)}, "instance=a,tier=api"},
		{"", taskpod.Neighbours{Claims: selectors(both), Policies: selectors("name=shop")}, "name=shop,tier=api"},
		{"", taskpod.Neighbours{Claims: selectors("", "tier=web")}, both + ",tier=api"},
		{"labels: {name: shop}", taskpod.Neighbours{Claims: selectors(both)}, "name=shop,tier=api"},
		{"patch: {metadata: {labels: {tier: null, name: job}}}", taskpod.Neighbours{}, "instance=a,name=job"},
	} {
		pod := mustMake(t, "{fromWorkload: {}, "+c.fields+"}", web())
		rt.Equal(t, c.want, labels.Merge(pod.Inheritance(c.Neighbours), pod.Labels).String(), c.want)
	}
	apart := web()
	apart.Spec.Affinity = rt.YAML[corev1.Affinity](
		"podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {tier: api}}}]}")
	rt.Equal(t, "one that repels", mustMake(t, "fromWorkload: {}", apart).Inheritance(taskpod.Neighbours{}).String(), both)
}

func TestASidecarIsKeptAndNothingElseRestarts(t *testing.T) {
	pod := mustMake(t, "{fromWorkload: {initContainers: [wait]}, sidecars: [proxy]}", web())
	rt.Equal(t, "the init containers", pod.Spec.InitContainers, *rt.YAML[[]corev1.Container](
		"[{name: wait}, {name: proxy, restartPolicy: Always, ports: [{containerPort: 5432}]}]"))
	own := pod.Spec.Containers[0]
	rt.Equal(t, "its restarts", own.RestartPolicy == nil && own.RestartPolicyRules == nil, true)
	rt.Equal(t, "what decides", taskpod.Deciding(&corev1.Pod{ObjectMeta: pod.ObjectMeta, Spec: pod.Spec}),
		[]string{"wait", "web"})
	rt.Equal(t, "one that is not named", mustMake(t, "fromWorkload: {}", web()).Spec.InitContainers, nil)
	rt.Equal(t, "autoscalers", pod.Annotations["karpenter.sh/do-not-disrupt"]+" "+
		pod.Annotations["cluster-autoscaler.kubernetes.io/safe-to-evict"], "true false")
}

func TestAPatchChangesOnlyWhatItNames(t *testing.T) {
	rt.Equal(t, "claims that are mounted", len(mustMake(t, "fromWorkload: {}", web()).Claims()), 1)
	pod := mustMake(t, `{fromWorkload: {}, patch: {spec: {serviceAccountName: migrator,
  volumes: [{name: uploads, $patch: delete}, {name: spool, $patch: delete}],
  containers: [{name: web, resources: {limits: {memory: 1Gi}},
    env: [{name: USER, valueFrom: {secretKeyRef: {key: user}}}]}]}}}`, web())
	own := pod.Spec.Containers[0]
	rt.Equal(t, "the pod",
		fmt.Sprint(pod.Spec.ServiceAccountName, pod.Claims(), own.VolumeMounts, own.Resources.Limits.Memory()),
		"migrator[] [] 1Gi")
	rt.Equal(t, "a variable", own.Env[0], *rt.YAML[corev1.EnvVar]("{name: USER, valueFrom: {secretKeyRef: {key: user}}}"))
	pod = mustMake(t, "{fromWorkload: {}, patch: {spec: {volumes: [{name: uploads, emptyDir: {}}]}}}", web())
	rt.Equal(t, "another kind of volume", pod.Spec.Volumes[0], *rt.YAML[corev1.Volume]("{name: uploads, emptyDir: {}}"))
}

func TestAJobThatCannotRunSaysWhy(t *testing.T) {
	const own = "template: {spec: {containers: [{name: own}]}}, "
	for _, c := range []struct {
		job, want string
		// early is set if that can be known without a workload.
		early bool
	}{
		{"template: {}", "job.template has no container", true},
		{own + "sidecars: [own]", "none is left", true},
		{own + "sidecars: [proxy]", "job.sidecars: there is no container named proxy", true},
		{own + "patch: {spec: {containers: [{name: own, $patch: delete}]}}", "the task's first container", true},
		{"fromWorkload: {container: web}, sidecars: [web]", "job.sidecars", true},
		{"fromWorkload: {}, patch: {serviceAccountName: a}", `job.patch: unknown field "serviceAccountName"`, true},
		{"fromWorkload: {}, patch: {spec: {containers: [{name: web, memory: 1}]}}", `"spec.containers[0].memory"`, true},
		{"fromWorkload: {}, patch: {spec: {volumes: [{name: uploads, $patch: remove}]}}", "unknown patch type: remove", true},
		{"fromWorkload: {}, patch: {spec: {priority: high}}", "job.patch: spec.priority: its value has the wrong type", true},
		{"fromWorkload: {}, patch: {spec: {volumes: {name: a}}}", "job.patch: spec.volumes: its value", true},
		{
			"fromWorkload: {}, patch: {spec: {containers: [{name: web, resources: {limits: {memory: 2GB}}}]}}",
			"spec.containers[0].resources.limits.memory: it is not an amount", true,
		},
		{"fromWorkload: {}, patch: {spec: {containers: [{name: wbe, image: a}]}}", "has no wbe", false},
		{"fromWorkload: {}, patch: {spec: {containers: [{image: a}]}}", "lacks the field name", true},
		{
			"fromWorkload: {}, patch: {spec: {containers: [{name: app, args: [a]}]}}",
			"spec.containers: the task's pod has no app", false,
		},
		{"fromWorkload: {}, patch: {spec: {initContainers: [{name: a, $patch: delete}]}}", "there is no a to delete", false},
		{
			"fromWorkload: {}, patch: {spec: {volumes: [{name: upload, $patch: delete}]}}", "spec.volumes: there is no upload",
			false,
		},
		{"fromWorkload: {}, env: [{name: USER, value: $(URL)}]", "use each other", false},
		{"fromWorkload: {container: app}", "no container named app", false},
		{"fromWorkload: {initContainers: [a]}", "no init container named a", false},
	} {
		job := rt.YAML[v1alpha1.JobTask]("{" + c.job + "}")
		_, err := taskpod.Make(job, web(), "")
		rt.Contains(t, c.job, rt.Message(err), c.want)
		rt.Equal(t, c.job+": refused early", taskpod.Check(job) != nil, c.early)
	}
	_, err := taskpod.Make(rt.YAML[v1alpha1.JobTask]("fromWorkload: {}"), nil, "")
	rt.Contains(t, "with no workload", rt.Message(err), "the workload is gone")
}
