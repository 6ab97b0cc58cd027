package scenario

import (
	"errors"
	"fmt"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestAnAttemptCountsOnlyForTheDefinitionThatItRan(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("migrate", s.ExecAt("old")))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	old := s.Call("migrate")
	s.Apply(h.TaskManifest("migrate", s.ExecAt("new")))
	s.AwaitRelease(web, 1, func(status *v1alpha1.ReleaseStatus) error {
		return h.Differ("the change is seen", status.Tasks[0].Redefined != nil, true)
	})
	h.Equal(t, "runs beside the old one", s.Runs("migrate"), 1)
	old.Exit(0)
	next := s.Call("migrate")
	s.AwaitHeld(web, 1)
	next.Exit(1)
	h.Equal(t, "the second run", next.Path, "new")
	s.AwaitState(web, 1, "Failed")
	s.Await("the advice", func() error {
		out, err := s.TryKubectl("---\n"+h.TaskManifest("migrate", s.ExecAt("mended")), "apply", "--dry-run=server", "-f",
			"-")
		return errors.Join(err, h.Lacks(out, "stays failed until `bookend retry deployment/web -n "+s.Name))
	})
	s.Bookend(0, "retry", web.Target())
	s.Call("migrate").Exit(0)
	h.Equal(t, "warnings", s.AwaitState(web, 1, "Succeeded").Status.Warnings, nil)
}

// installWithItsTask brings a workload and its Task in one apply, and returns once that release has succeeded.
func installWithItsTask(s *h.Space) h.Workload {
	s.T.Helper()
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.ApplyTogether(web.YAML(), h.TaskManifest("migrate", s.ExecAt("old")))
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	return web
}

// It runs alone, because the change has to come within the release's first minute.
func TestATaskThatItsApplyChangesAfterThePassRunsToo(t *testing.T) {
	s := world.Space(t)
	web := installWithItsTask(s)
	h.Contains(t, s.ApplyTogether(h.TaskManifest("migrate", s.ExecAt("late"))), "so this task runs for it again")
	s.Call("migrate").Exit(4)
	s.AwaitState(web, 1, "Failed", "pre task migrate failed: exit code 4")
	s.AwaitField(web, h.StatusPath, "Failed")
	s.AwaitReady(web, 1, 1)
	s.Bookend(0, "retry", web.Target())
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
}

func TestAStepForwardAfterARollbackIsHeldAndMigrates(t *testing.T) {
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Task("migrate")
			web := h.Workload{Kind: kind, Tag: 2, Annotations: h.Pre("migrate")}
			s.Install(web, "migrate")
			s.Deploy(web.WithTag(4))
			s.Call("migrate").Exit(0)
			s.AwaitState(web, 2, "Succeeded")
			s.Deploy(web)
			h.Equal(t, "a step back", s.AwaitState(web, 3, "Succeeded").Status.Causes, []v1alpha1.Cause{"rollback"})
			s.Deploy(web.WithTag(4))
			call := s.Call("migrate")
			s.DeletePods(s.Pods(web, 2)...)
			s.AwaitReady(web, 2, 1)
			held := s.Pods(web, 4)
			h.Equal(t, "gated pods", len(held.Gated()), len(held))
			call.Exit(0)
			h.Equal(t, "a step forward", s.AwaitState(web, 4, "Succeeded").Status.Causes, []v1alpha1.Cause{"image"})
			h.Equal(t, "migrations", s.Runs("migrate"), 3)
		})
	}
}

func TestAToolWaitsForTheMigrationOfAStepForwardThatIsNotHeld(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	// No pod of image 1 is ever ready, so the step back to it is never live.
	web := h.Workload{Annotations: h.Pre("migrate")}
	stuck := web
	stuck.Pod = "nodeSelector: {nowhere: 'true'}"
	s.Deploy(stuck)
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Deploying")
	s.Deploy(web.WithTag(2))
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 2, "Succeeded")
	s.Deploy(stuck)
	s.AwaitState(web, 3, "Deploying")

	s.Deploy(web.WithTag(2))
	call := s.Call("migrate")
	s.AwaitState(web, 4, "Preparing")
	_, err := s.TryKubectl("", "rollout", "status", web.Target(), "--timeout=3s")
	h.Contains(t, fmt.Sprint(err), "timed out")
	call.Exit(0)
	s.Kubectl("rollout", "status", web.Target(), "--timeout="+lab.Patience.String())
}

// It runs alone, because the change has to come within the release's first minute.
func TestATaskThatIsChangedBackLetsNoFailedTemplateOut(t *testing.T) {
	s := world.Space(t)
	web := installWithItsTask(s)
	s.ApplyTogether(h.TaskManifest("migrate", s.ExecAt("new")), web.WithTag(2).YAML())
	s.Call("migrate").Exit(1)
	s.AwaitState(web, 2, "Failed")
	h.Contains(t, s.ApplyTogether(h.TaskManifest("migrate", s.ExecAt("old"))), "stays failed until `bookend retry")
	s.Let("5s")
	s.AwaitState(web, 2, "Failed")
	h.Equal(t, "runs", s.Runs("migrate"), 2)
}

func TestAReleaseWhosePodsNeverCameUpStaysFailedAtZeroReplicas(t *testing.T) {
	s := parallel(t)
	s.Task("smoke")
	web := h.Workload{Annotations: map[string]string{"post": "smoke", "deploy-timeout": "1h"}}
	s.Install(web, "smoke")
	broken := web.WithTag(2)
	broken.Pod, broken.Annotations["deploy-timeout"] = "nodeSelector: {nowhere: 'true'}", "3s"
	s.Deploy(broken)
	s.AwaitState(web, 2, "Failed", "not live")
	s.Kubectl("scale", web.Target(), "--replicas=0")
	s.AwaitReady(web, 1, 0)
	s.Let("2s")
	s.AwaitState(web, 2, "Failed", "not live")
	s.Kubectl("rollout", "restart", web.Target())
	restart := s.AwaitState(web, 3, "Failed", "scaled to zero before its pods came up")
	h.Equal(t, "smoke tests", s.Runs("smoke"), 1)
	h.Equal(t, "the target of a rollback", restart.Status.GoodPodHash, s.Releases(web)[0].Status.PodHash)
}
