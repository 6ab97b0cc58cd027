package diagnose_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/diagnose"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

// view has two replicas, and one new pod with this status. An Event is about that pod, and as the cache keeps it.
func view(status, reason, message string) release.View {
	v := rt.Deployment().Edit("{spec: {replicas: 2}}").Pod("web-1", "h1").View()
	pod := v.Pods[0]
	pod.Namespace, pod.CreationTimestamp = "shop", metav1.NewTime(rt.Start)
	pod.Status = diagnose.PodSigns(rt.YAML[corev1.PodStatus](status))
	e := corev1.Event{Reason: reason, Message: message, LastTimestamp: metav1.NewTime(rt.Start)}
	if e.Message = diagnose.EventSign(&e); e.Message != "" {
		v.Warnings = []corev1.Event{e, e}
	}
	return v
}

const crashed = `{containerStatuses: [{name: app, restartCount: 2, state: {waiting: {reason: CrashLoopBackOff}},
  lastState: {terminated: {exitCode: 3, reason: Error}}}]}`

func TestTroubleNamesTheCause(t *testing.T) {
	waiting := func(state string) string {
		return `{phase: Pending, containerStatuses: [{name: app, image: "app:2", state: {waiting: ` + state + `}}]}`
	}
	starting := waiting("{reason: ContainerCreating}")
	const quota = `Error creating: pods "web-x" is forbidden: exceeded quota: pods`
	for _, c := range []struct{ status, reason, message, want string }{
		{starting, "", "", ""},
		{crashed, "", "", "app crashed with exit code 3; see `kubectl logs -n shop web-1 -c app --previous`"},
		{crashed, "Unhealthy", "Liveness probe failed: x", "exit code 3 (its liveness probe failed)"},
		{
			`{initContainerStatuses: [{name: a, state: {terminated: {exitCode: 0}}},
  {name: b, state: {terminated: {exitCode: 137, reason: OOMKilled}}}]}`,
			"", "", "b crashed with exit code 137 (OOMKilled); see `kubectl logs -n shop web-1 -c b`",
		},
		{waiting("{reason: ImagePullBackOff}"), "", "", "image app:2 of container app cannot be pulled"},
		{waiting("{reason: CreateContainerConfigError, message: no secret}"), "", "", "cannot start: no secret"},
		{starting, "FailedMount", "no volume", "pod web-1 cannot start: no volume"},
		{"{phase: Running}", "FailedMount", "no volume", ""},
		{"{conditions: [{type: PodScheduled, reason: Unschedulable, message: full}]}", "", "", "takes pod web-1: full"},
		{"{phase: Running}", "Unhealthy", "Readiness probe failed: a secret", "the readiness probe fails; see"},
		{`{conditions: [{type: Ready, status: "True"}]}`, "Unhealthy", "Readiness probe failed", ""},
		{starting, "FailedCreate", quota, "a pod cannot be created: exceeded quota: pods"},
		{starting, "BackOff", "anything", ""},
	} {
		rt.Contains(t, c.status, diagnose.Trouble(view(c.status, c.reason, c.message), "h1", rt.Start), c.want)
	}
	earlier := view(starting, "FailedCreate", quota)
	rt.Equal(t, "a refusal from before the pass", diagnose.Trouble(earlier, "h1", rt.Start.Add(time.Minute)), "")
	rt.Equal(t, "a pod of another template", diagnose.Trouble(view(crashed, "", ""), "h2", rt.Start), "")
}

func TestAnOldPodThatAStatefulSetWaitsForIsNamed(t *testing.T) {
	for kind, want := range map[string]string{"StatefulSet": "old pod web-0 is not ready", "Deployment": ""} {
		v := rt.New(kind, "web").Pod("web-1", "h1").Pod("web-0", "h1").View()
		rt.Contains(t, kind, diagnose.Trouble(v, "h2", rt.Start), want)
	}
}

func TestRestartsCountOnlyInNewPods(t *testing.T) {
	v := view(crashed, "", "")
	rt.Equal(t, "a new pod", diagnose.Restarts(v, "h1", rt.Start).GetCount(), 2)
	rt.Equal(t, "one that ran before", diagnose.Restarts(v, "h1", rt.Start.Add(time.Hour)).GetCount(), 0)
}
