package scenario

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestAnEvictedOldPodIsReplacedDuringAHold(t *testing.T) {
	for _, kind := range []string{"Deployment", "StatefulSet", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Task("migrate")
			web := h.Workload{Kind: kind, Replicas: 2, Annotations: h.Pre("migrate")}
			s.Install(web, "migrate")
			s.Deploy(web.WithTag(2))
			s.Call("migrate")

			evicted := s.AwaitReady(web, 1, 2)[0]
			s.Evict(&evicted)
			h.Equal(t, "the evicted pod is there", slices.Contains(s.AwaitReady(web, 1, 2).UIDs(), evicted.UID), false)
			s.AwaitState(web, 2, "Held")
		})
	}
}

func TestAnotherControllersGateIsLeft(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{
		Kind: "StatefulSet", Annotations: h.Pre("migrate"), Pod: "schedulingGates: [{name: example.com/quota}]",
	}
	s.Deploy(web)
	h.Equal(t, "gates", len(s.AwaitHeld(web, 1)[0].Spec.SchedulingGates), 2)
	s.Call("migrate").Exit(0)
	s.Await("Bookend's gate to go", func() error {
		return h.Differ("gates", s.Pods(web, 1)[0].Spec.SchedulingGates,
			[]corev1.PodSchedulingGate{{Name: "example.com/quota"}})
	})
}

func TestHeldPodsThatFillTheQuotaFailTheTaskByName(t *testing.T) {
	s := parallel(t)
	s.Apply("{apiVersion: v1, kind: ResourceQuota, metadata: {name: tight}, spec: {hard: {pods: '1'}}}")
	web := h.Workload{Kind: "StatefulSet", Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.AwaitHeld(web, 1)
	s.JobTask("migrate", "timeout: 8s")
	s.AwaitState(web, 1, "Failed", "timed out after 8s", "exceeded quota: tight")
	h.Contains(t, s.AwaitEvents(web, 1, subject.TaskWaiting).Typed(subject.TaskWaiting)[0].Data.GetMessage(),
		"exceeded quota: tight")
}

func TestAPreTaskMayOutlastTheProgressDeadline(t *testing.T) {
	for _, kind := range []string{"Deployment", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Task("migrate")
			s.Task("smoke")
			web := h.Workload{
				Kind: kind, Spec: "progressDeadlineSeconds: 5", Annotations: map[string]string{"pre": "migrate", "post": "smoke"},
			}
			if kind == "Rollout" {
				// A held canary is paused, and its deadline does not run.
				s.ApplyServices()
				web.Spec += ", progressDeadlineAbort: true, strategy: {blueGreen: {activeService: stable}}"
			}
			s.Install(web, "migrate", "smoke")
			s.Deploy(web.WithTag(2))
			call := s.Call("migrate")
			s.Let("15s")
			h.Equal(t, "the deadline has passed", s.Field(web, progressing) == "ProgressDeadlineExceeded", false)

			call.Exit(0)
			s.Call("smoke").Exit(0)
			h.Equal(t, "retries", s.AwaitState(web, 2, "Succeeded").Status.Retries, 0)
		})
	}
}

func TestAFromWorkloadPodIsNotOneOfTheWorkloads(t *testing.T) {
	s := parallel(t)
	s.Apply("{apiVersion: v1, kind: ServiceAccount, metadata: {name: shop}}",
		h.TaskManifest("migrate", "job: {fromWorkload: {container: app}, command: [migrate]}"))
	web := h.Workload{
		Annotations: h.Pre("migrate"), Pod: "serviceAccountName: shop, volumes: [{name: scratch, emptyDir: {}}]",
		Container: "env: [{name: DB, value: orders}], volumeMounts: [{name: scratch, mountPath: /s}], ports: " +
			"[{containerPort: 80}], " +
			"readinessProbe: {tcpSocket: {port: 80}}",
	}
	s.Install(web)
	run := h.TaskOf(&s.Releases(web)[0], "migrate").RunID
	var pods corev1.PodList
	s.List(&pods, client.MatchingLabels{v1alpha1.RunLabel: run})
	pod := pods.Items[0]
	c := pod.Spec.Containers[0]
	h.Equal(t, "what it keeps", []string{
		c.Image, c.Env[len(c.Env)-1].Value, c.VolumeMounts[0].MountPath, pod.Spec.ServiceAccountName,
	},
		[]string{lab.Busybox(1), "orders", "/s", "shop"})
	// A Service or a disruption budget of the workload selects by its labels.
	h.Equal(t, "it matches the workload's selector",
		labels.SelectorFromSet(labels.Set{"app": "web"}).Matches(labels.Set(pod.Labels)), false)
	h.Equal(t, "it has ports or a probe", len(c.Ports) > 0 || c.ReadinessProbe != nil, false)
}

func TestOnDeleteStaysSoAndIsLiveOnceItsPodsAreReplaced(t *testing.T) {
	for _, kind := range []string{"StatefulSet", "DaemonSet"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Task("migrate")
			db := h.Workload{Kind: kind, Spec: "updateStrategy: {type: OnDelete}", Annotations: h.Pre("migrate")}
			s.Install(db, "migrate")
			s.Deploy(db.WithTag(2))
			call := s.Call("migrate")
			h.Equal(t, "strategy", s.Field(db, ".spec.updateStrategy.type"), "OnDelete")
			call.Exit(0)
			s.AwaitState(db, 2, "Deploying", "the old pods to be deleted")

			s.Evict(&s.Pods(db, 1)[0])
			s.AwaitState(db, 2, "Succeeded")
		})
	}
}

func TestAUsersPartitionIsKeptAndCountsAsAPause(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	s.Always("migrate", 0)
	db := h.Workload{
		Kind: "StatefulSet", Replicas: 2, Spec: "updateStrategy: {rollingUpdate: {partition: 1}}",
		Annotations: h.Pre("migrate"),
	}
	s.Install(db)
	s.Deploy(db.WithTag(2))
	s.AwaitState(db, 2, "Deploying", "the partition of 1 to be lowered")
	s.AwaitReady(db, 2, 1)
	s.AwaitReady(db, 1, 1)

	db.Spec = "updateStrategy: {rollingUpdate: {partition: 0}}"
	s.Deploy(db.WithTag(2))
	s.AwaitState(db, 2, "Succeeded")
}

func TestAStrategyChangedDuringAHoldIsTheOneRestored(t *testing.T) {
	const rolling = "strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: %s, maxUnavailable: %s}}"
	for name, c := range map[string]struct{ before, during, want string }{
		"to Recreate": {"", "strategy: {type: Recreate}", `{"type":"Recreate"}`},
		"to the default": {
			"strategy: {type: Recreate}", "",
			`{"rollingUpdate":{"maxSurge":"25%","maxUnavailable":"25%"},"type":"RollingUpdate"}`,
		},
		"to the pin itself": {
			fmt.Sprintf(rolling, "3", "2"), fmt.Sprintf(rolling, "1", "0"),
			`{"rollingUpdate":{"maxSurge":1,"maxUnavailable":0},"type":"RollingUpdate"}`,
		},
	} {
		for _, tool := range [][]string{{"apply"}, {"apply", "--server-side"}} {
			t.Run(name+strings.Join(tool, ""), func(t *testing.T) {
				s := parallel(t)
				s.Task("migrate")
				web := h.Workload{Spec: c.before, Annotations: h.Pre("migrate")}
				apply := func(tag int) {
					_, err := s.TryKubectl(web.WithTag(tag).YAML(), append(tool, "-f", "-")...)
					h.Check(t, err)
				}
				apply(1)
				s.Call("migrate").Exit(0)
				s.AwaitState(web, 1, "Succeeded")
				apply(2)
				call := s.Call("migrate")
				web.Spec = c.during
				apply(2)
				h.Equal(t, "pin", s.Field(web, ".spec.strategy.rollingUpdate"), `{"maxSurge":1,"maxUnavailable":0}`)

				call.Exit(0)
				s.AwaitState(web, 2, "Succeeded")
				h.Equal(t, "strategy", s.Field(web, ".spec.strategy"), c.want)
			})
		}
	}
}

func TestRecreateStartsNoNewPodBesideAnOldOne(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Spec: "strategy: {type: Recreate}", Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	old := s.AwaitReady(web, 1, 1)[0]
	s.Deploy(web.WithTag(2))
	s.AwaitHeld(web, 2)
	changes, err := s.Client.Watch(t.Context(), &corev1.PodList{}, client.InNamespace(s.Name))
	h.Check(t, err)
	defer changes.Stop()

	s.Call("migrate").Exit(0)
	s.AwaitState(web, 2, "Succeeded")
	for change := range changes.ResultChan() {
		pod, _ := change.Object.(*corev1.Pod)
		if pod.UID == old.UID && change.Type == watch.Deleted {
			return
		}
		if pod.UID != old.UID && len(pod.Spec.SchedulingGates) == 0 {
			t.Fatalf("%s had no gate while %s was there", pod.Name, old.Name)
		}
	}
	t.Fatal("the old pod never went")
}

func TestRemovingTheLabelLiftsTheNamespacesHolds(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Spec: "strategy: {type: Recreate}", Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Always("migrate", 1)
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Failed")

	s.Kubectl("label", "namespace", s.Name, v1alpha1.EnabledLabel+"-")
	s.AwaitReady(web, 2, 1)
	s.AwaitField(web, ".spec.strategy", `{"type":"Recreate"}`)
	s.AwaitField(web, h.StatusPath, "")
	s.AwaitEvents(web, 2, subject.WorkloadUnmanaged)

	s.Kubectl("label", "namespace", s.Name, v1alpha1.EnabledLabel+"=true")
	s.AwaitEvents(web, 3, subject.WorkloadAdopted)
	h.Check(t, s.Events().Gap())
	h.Equal(t, "runs", s.Runs("migrate"), 2)
}

func TestANamespaceWithAHeldReleaseCanBeDeleted(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Annotations: h.Pre("absent")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held")
	s.Kubectl("delete", "namespace", s.Name, "--timeout=2m")
	s.AwaitEvents(web, 1, subject.ReleaseSuperseded, subject.WorkloadDeleted)
}
