package helm

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	h "github.com/bookend-dev/bookend/test/harness"
)

// expectAccountsToStayOut has the chart's accounts try what their roles allow, in a namespace that is not enabled.
func expectAccountsToStayOut(t *testing.T) {
	t.Helper()
	const watcher, runner = "bookend-watcher", "bookend-runner-default"
	s := world.SpaceWith(t, nil)
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	pod := "pod/" + s.AwaitReady(web, 1, 1)[0].Name
	const refusal = "Bookend changes nothing in a namespace that is not enabled"
	for _, try := range [][]string{
		{runner, "create", "job", "stray", "--image=app"},
		{runner, "create", "job", "stray", "--image=app", "--namespace=kube-system"},
		{runner, "create", "job", "stray", "--image=app", "--namespace=bookend"},
		{watcher, "delete", pod},
		{watcher, "annotate", pod, "a=b"},
		{watcher, "set", "image", web.Target(), "app=other"},
		{watcher, "patch", web.Target(), "-p", `{"spec": {"replicas": 0}}`},
		{watcher, "patch", web.Target(), "-p", `{"spec": {"paused": true}}`},
	} {
		_, err := s.TryKubectl("", append(try[1:], "--as=system:serviceaccount:bookend:"+try[0])...)
		h.Contains(t, fmt.Sprint(try, err), refusal)
	}
	// kubectl would first get the status, which the watcher may not.
	config := rest.CopyConfig(world.REST)
	config.Impersonate.UserName = "system:serviceaccount:bookend:" + watcher
	_, err := kubernetes.NewForConfigOrDie(config).AppsV1().Deployments(s.Name).Patch(t.Context(), "web",
		types.MergePatchType, []byte(`{"status": {"collisionCount": 5}}`), metav1.PatchOptions{}, "status")
	h.Contains(t, fmt.Sprint(err), refusal)
}

// expectMarksToComeOff disables a namespace in which a task runs and a pod is gated.
func expectMarksToComeOff(t *testing.T) {
	t.Helper()
	s := world.Space(t)
	s.JobTask("migrate", "onSuperseded: cancel")
	agent := h.Workload{Kind: "DaemonSet", Annotations: h.Pre("migrate")}
	s.Deploy(agent)
	call := s.Call("migrate")
	s.AwaitHeld(agent, 1)
	s.Kubectl("label", "namespace", s.Name, "bookend.dev/enabled-")
	s.AwaitGone(call)
	s.AwaitReady(agent, 1, 1)
	s.AwaitField(agent, h.StatusPath+"}{.status.conditions}{.spec.revisionHistoryLimit", "10")
}
