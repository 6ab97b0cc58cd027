package scenario

import (
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestANewerTemplateSupersedesAFailedOne(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Replicas: 4, Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	old := s.AwaitReady(web, 1, 4)
	s.Deploy(web.WithTag(2))
	s.Call("migrate").Exit(1)
	s.AwaitState(web, 2, "Failed")
	s.AwaitHeld(web, 2)
	h.Equal(t, "old pods", s.Pods(web, 1).Ready().UIDs(), old.UIDs())

	s.Deploy(web.WithTag(3))
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 3, "Succeeded")
	s.AwaitEvents(web, 2, subject.ReleaseFailed, subject.ReleaseSuperseded)
	h.Equal(t, "pods of the failed image", len(s.Pods(web, 2)), 0)
}

func TestALateResultOfASupersededReleaseReleasesNothing(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Deploy(web.WithTag(2))
	late := s.Call("migrate")

	s.Deploy(web.WithTag(3))
	s.AwaitState(web, 2, "Superseded")
	s.AwaitState(web, 3, "Held", "waiting for task migrate of release #2")
	late.Exit(0)
	h.Equal(t, "image", s.Call("migrate").Image, lab.Busybox(3))
	s.AwaitHeld(web, 3)
	h.Equal(t, "running pods of the superseded image", len(s.Pods(web, 2))-len(s.Pods(web, 2).Gated()), 0)
	h.Equal(t, "admitted", s.AwaitState(web, 2, "Superseded").Status.Admitted, false)
}

func TestATaskThatAsksForItIsCancelledByANewerTemplate(t *testing.T) {
	s := parallel(t)
	s.Task("scan", "onSuperseded: cancel")
	web := h.Workload{Annotations: h.Pre("scan")}
	s.Deploy(web)
	endless := s.Call("scan")

	s.Deploy(web.WithTag(2))
	s.AwaitGone(endless)
	s.Call("scan").Exit(0)
	s.AwaitState(web, 2, "Succeeded")
	h.Equal(t, "outcome", s.AwaitEvents(web, 1, subject.TaskCancelled,
		subject.TaskFailed).Results()[0].Data.GetResult().GetOutcome(), "cancelled")
}

func TestARequestThatNoRunnerTookIsWithdrawn(t *testing.T) {
	s := parallel(t)
	s.Task("migrate", "pool: late")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", "waiting for a runner of pool late")
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Held", "waiting for a runner of pool late")

	s.Always("migrate", 0)
	startRunner(t, "--pools=late")
	s.AwaitState(web, 2, "Succeeded")
	h.Equal(t, "runs", s.Runs("migrate"), 1)
}

func TestAWorkloadThatIsCreatedAgainIsTheSuccessorOfTheDeletedOne(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	first := s.Call("migrate")

	s.Kubectl("delete", web.Target())
	s.Deploy(web.WithTag(2))
	s.AwaitField(web, h.StatusPath, "Held")
	s.Await("the new workload to wait", func() error {
		return h.Lacks(s.Bookend(0, "status", web.Target()), "waiting for task migrate of release "+first.Release)
	})
	h.Equal(t, "migrations", s.Runs("migrate"), 1)
	first.Exit(0)
	h.Equal(t, "image", s.Call("migrate").Image, lab.Busybox(2))
}

func TestAWorkloadThatIsCreatedAgainIsNotLiveBesideAPodOfTheDeletedOne(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	s.Always("migrate", 0)
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web)
	old := s.Pods(web, 1)[0]
	// The garbage collector leaves the pod for as long as its ReplicaSet stays.
	letGo := delayDeletion(s, "replicaset/"+old.OwnerReferences[0].Name)
	s.Kubectl("delete", web.Target())

	s.Deploy(web.WithTag(2))
	s.AwaitReady(web, 2, 1)
	s.Await("the new workload to wait", func() error {
		return h.Lacks(s.Bookend(0, "status", web.Target()), "the garbage collector to delete old pod "+old.Name)
	})
	letGo()
	s.AwaitField(web, h.StatusPath, "Succeeded")
}

func TestDeletingAWorkloadCancelsATaskThatAsksForIt(t *testing.T) {
	s := parallel(t)
	s.Task("scan", "onSuperseded: cancel")
	web := h.Workload{Annotations: h.Pre("scan")}
	s.Deploy(web)
	endless := s.Call("scan")

	s.Kubectl("delete", web.Target())
	s.Deploy(web.WithTag(2))
	s.AwaitGone(endless)
	h.Equal(t, "image", s.Call("scan").Image, lab.Busybox(2))
}
