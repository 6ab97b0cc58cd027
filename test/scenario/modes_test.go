package scenario

import (
	"fmt"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestATaskIsToldAboutItsRelease(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")

	s.Deploy(web.WithTag(2))
	call := s.Call("migrate")
	rel := s.AwaitState(web, 2, "Held", "waiting for pre task migrate")
	hash := s.Kubectl("get", "replicasets", "-o",
		"jsonpath={.items[?(@.spec.replicas==0)].metadata.labels.pod-template-hash}")
	h.Equal(t, "context", call.Context, h.Context{
		Namespace: s.Name, Kind: "Deployment", Workload: "web", Release: rel.Name, Phase: "pre", Task: "migrate",
		Run: h.TaskOf(rel, "migrate").RunID, Image: lab.Busybox(2), PreviousImage: lab.Busybox(1),
		PodHash: hash, Causes: []string{"image"}, Attempt: 1,
	})
	h.Equal(t, "TRACEPARENT", call.Header.Get("Traceparent"),
		s.AwaitEvents(web, 2, subject.TaskRequested).Typed(subject.TaskRequested)[0].TraceParent)
}

func TestAHoldShowsInKubectl(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	call := s.Call("migrate")
	s.Await("describe", func() error {
		return h.Lacks(s.Kubectl("describe", web.Target()), "bookend.dev/status: Held", "ReleaseHeld",
			"waiting for pre task migrate")
	})
	h.Contains(t, s.Kubectl("get", "bookend"), "Deployment", "Held", "install", "waiting for pre task migrate",
		"task.bookend.dev/migrate")

	call.Exit(3)
	s.Await("describe", func() error {
		return h.Lacks(s.Kubectl("describe", web.Target()), "bookend.dev/status: Failed", "ReleaseFailed",
			"pre task migrate failed: exit code 3")
	})
}

func TestAFailedAdvisoryTaskDelaysTheReleaseAndWarns(t *testing.T) {
	s := parallel(t)
	s.Task("scan", "mode: advisory")
	web := h.Workload{Annotations: h.Pre("scan")}
	s.Deploy(web)
	call := s.Call("scan")
	s.AwaitHeld(web, 1)

	call.Exit(1)
	rel := s.AwaitState(web, 1, "Succeeded")
	h.Equal(t, "warnings", rel.Status.Warnings, []string{"pre task scan failed: exit code 1"})
	s.AwaitReady(web, 1, 1)
}

func TestANonBlockingTaskDelaysNothing(t *testing.T) {
	s := parallel(t)
	s.Task("notify", "mode: blocking")
	web := h.Workload{Annotations: h.Pre("notify:non-blocking")}
	s.Deploy(web)
	call := s.Call("notify")
	s.AwaitState(web, 1, "Succeeded")

	call.Exit(1)
	s.AwaitState(web, 1, "Succeeded", "pre task notify failed")
}

func TestTheModeIsTheSuffixThenTheTasksThenTheNamespaces(t *testing.T) {
	t.Parallel()
	s := world.SpaceWith(t, map[string]string{v1alpha1.EnabledLabel: "true", v1alpha1.ModeKey: "Advisory"})
	s.Task("a", "mode: blocking")
	s.Task("b", "mode: blocking")
	s.Task("c")
	web := h.Workload{Annotations: h.Pre(" A : Non-Blocking,\r\n b c,")}
	s.Deploy(web)
	s.Call("c")
	rel := s.AwaitState(web, 1, "Held")
	h.Equal(t, "modes", []v1alpha1.Mode{h.TaskOf(rel, "a").Mode, h.TaskOf(rel, "b").Mode, h.TaskOf(rel, "c").Mode},
		[]v1alpha1.Mode{v1alpha1.NonBlocking, v1alpha1.Blocking, v1alpha1.Advisory})
}

func TestTasksRunTogetherUnlessOrdered(t *testing.T) {
	s := parallel(t)
	s.Task("backup")
	s.Task("scan")
	s.Task("migrate", "after: [backup]")
	web := h.Workload{Annotations: h.Pre("migrate, backup, scan")}
	s.Deploy(web)
	backup, scan := s.Call("backup"), s.Call("scan")
	h.Equal(t, "migrate", h.TaskOf(s.AwaitState(web, 1, "Held"), "migrate").State, v1alpha1.TaskPending)

	backup.Exit(0)
	s.Call("migrate").Exit(0)
	scan.Exit(0)
	s.AwaitState(web, 1, "Succeeded")
}

func TestAnAttemptTimesOutAndIsRetried(t *testing.T) {
	s := parallel(t)
	s.Task("flaky", "timeout: 3s", "retries: 1", "retryDelay: 0s")
	web := h.Workload{Annotations: h.Pre("flaky")}
	s.Deploy(web)
	s.AwaitGone(s.Call("flaky"))
	second := s.Call("flaky")
	h.Equal(t, "attempt", second.Attempt, 2)

	s.AwaitState(web, 1, "Failed", "timed out after 3s")
	h.Equal(t, "runs", s.Runs("flaky"), 2)
	s.AwaitHeld(web, 1)
}

func TestOnFailureTasksAreToldWhatFailed(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	s.Task("page")
	s.Deploy(h.Workload{Annotations: map[string]string{"pre": "migrate", "on-failure": "page"}})
	s.Call("migrate").Exit(7)
	h.Equal(t, "failure", s.Call("page").Failure, "pre task migrate failed: exit code 7")
}

func TestAFailedPostTaskRollsBackOnlyIfAskedAndNeverLoops(t *testing.T) {
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Task("smoke")
			web := h.Workload{Kind: kind, Annotations: map[string]string{"post": "smoke"}}
			s.Install(web, "smoke")
			s.Always("smoke", 1)
			s.Deploy(web.WithTag(2))
			h.Equal(t, "order", s.AwaitState(web, 2, "Failed").Status.Order, "")

			web.Annotations["rollback"] = "True"
			s.Deploy(web.WithTag(3))
			s.AwaitEvents(web, 3, subject.ReleaseFailed, subject.ReleaseReverting)
			back := s.AwaitRelease(web, 4, func(r *v1alpha1.ReleaseStatus) error {
				return h.Differ("finished", r.State.Finished(), true)
			})
			h.Equal(t, "causes", back.Status.Causes, []v1alpha1.Cause{"rollback"})
			s.AwaitReady(web, 1, 1)

			// As a GitOps tool would, and with no conflict over the image.
			h.Contains(t, fmt.Sprint(s.TryApply(web.WithTag(3).YAML())), "release #3", "was rolled back")
			h.Equal(t, "the image", s.Field(web, imagePath), lab.Busybox(1))
			h.Contains(t, s.Bookend(2, "wait", web.Target()), "post task smoke failed", "would try this one again")
			h.Equal(t, "releases", len(s.Releases(web)), 4)
		})
	}
}
