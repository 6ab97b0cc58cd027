package scenario

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func scalesAndHeals(s *h.Space, w h.Workload) {
	s.T.Helper()
	s.Kubectl("scale", w.Target(), "--replicas=3")
	victim := s.AwaitReady(w, 1, 3)[0]
	s.Evict(&victim)
	h.Equal(s.T, "the evicted pod is there", slices.Contains(s.AwaitReady(w, 1, 3).UIDs(), victim.UID), false)
}

func TestWithNATSDownWorkloadsScaleAndHealAndNoEventIsLost(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate")
	web, plain := h.Workload{Annotations: h.Pre("migrate")}, h.Workload{Name: "plain"}
	s.Install(web, "migrate")
	h.Kill(t, world.NATS)

	scalesAndHeals(s, web)
	s.Install(plain)
	s.Kubectl("set", "image", web.Target(), "app="+lab.Busybox(2))
	s.AwaitHeld(web, 2)
	s.Await("describe", func() error {
		return h.Lacks(s.Kubectl("describe", web.Target()), "waiting for NATS", "the watcher cannot reach NATS")
	})

	h.Up(t, world.NATS)
	s.Call("migrate").Exit(0)
	s.AwaitEvents(web, 2, subject.ReleaseStarted, subject.ReleaseSucceeded)
	s.AwaitEvents(plain, 1, subject.WorkloadCreated, subject.ReleaseSucceeded)
	h.Check(t, s.Events().Gap())
}

func TestWithTheWatcherDownWorkloadsScaleAndHealAndOneCommandLetsTemplatesThrough(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	held := h.Workload{Name: "held", Spec: "strategy: {type: Recreate}", Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Install(held, "migrate")
	s.Deploy(held.WithTag(2))
	s.Call("migrate").Exit(1)
	s.AwaitState(held, 2, "Failed")
	gated := h.Workload{Kind: "StatefulSet", Name: "gated", Annotations: h.Pre("absent")}
	s.Deploy(gated)
	s.AwaitHeld(gated, 1)
	h.Kill(t, world.Watcher)

	scalesAndHeals(s, web)
	s.Kubectl("label", web.Target(), "team=shop")
	web.Replicas = 3
	h.Contains(t, fmt.Sprint(s.TryApply(web.WithTag(2).YAML())), "failed calling webhook")
	h.Contains(t, s.Bookend(2, append([]string{"doctor"}, s.NATSFlags...)...), "the API server cannot reach the watcher")
	h.Contains(t, s.Bookend(1, "unhold", held.Target()), "`bookend unhold --all` works without one")

	h.Contains(t, h.CLI(t, 0, "unhold", "--all", "--reason=outage"),
		"restored the strategy of deployment/held", "lifted the gate")
	s.AwaitReady(held, 2, 1)
	h.Equal(t, "strategy", s.Field(held, ".spec.strategy"), `{"type":"Recreate"}`)
	s.Deploy(web.WithTag(2))
	s.AwaitReady(web, 2, 3)
	// The strategy is still its user's to change.
	held.Spec = "strategy: {type: RollingUpdate}"
	s.Deploy(held.WithTag(2))

	h.Up(t, world.Watcher)
	action := s.AwaitEvents(held, 2, subject.ReleaseActed,
		subject.WorkloadUnmanaged).Typed(subject.ReleaseActed)[0].Data.GetAction()
	h.Equal(t, "actor and reason", []string{action.GetActor(), action.GetReason()}, []string{"admin", "outage"})
	h.Contains(t, s.Bookend(2, append([]string{"doctor"}, s.NATSFlags...)...), "Bookend is suspended")
	wait := s.Background("bookend", "wait", "-n", s.Name, web.Target())
	s.AwaitOutput(wait, "Bookend has stopped following it")
	h.CLI(t, 0, "resume")
	s.AwaitEvents(web, 2, subject.WorkloadAdopted)
	s.AwaitAdmission()
	s.Deploy(web.WithTag(3))
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 3, "Succeeded")
	h.Check(t, s.Events().Gap())
}

func TestEachNetChangeWhileTheWatcherWasDownIsPublishedOnce(t *testing.T) {
	h.Reconfigure(t, world.Watcher, "--lenient-workloads")
	s := world.Space(t)
	s.Task("migrate")
	changed, deleted, created := h.Workload{Name: "changed",
		Annotations: h.Pre("migrate")}, h.Workload{Name: "deleted"}, h.Workload{Name: "created"}
	s.Install(changed, "migrate")
	s.Install(deleted)
	s.Await("the outboxes to empty", func() error {
		return h.Differ("events", len(s.Releases(changed)[0].Status.Outbox)+len(s.Releases(deleted)[0].Status.Outbox), 0)
	})
	h.Kill(t, world.Watcher)
	s.Deploy(created)
	s.Deploy(changed.WithTag(2))
	s.Deploy(changed.WithTag(3))
	s.Kubectl("delete", deleted.Target())
	s.AwaitReady(changed, 3, 1)

	h.Up(t, world.Watcher)
	s.Call("migrate").Exit(0)
	s.AwaitEvents(created, 1, subject.ReleaseSucceeded)
	s.AwaitEvents(changed, 2, subject.ReleaseSlipped, subject.ReleaseSucceeded)
	s.Await("the Release to go", func() error { return h.Differ("Releases", len(s.Releases(deleted)), 0) })
	events := s.Events()
	h.Equal(t, "created, changed, deleted", []int{
		len(events.Of(created).Typed(subject.WorkloadCreated)), len(events.Of(changed).Typed(subject.ReleaseStarted)),
		len(events.Of(deleted).Typed(subject.WorkloadDeleted)),
	}, []int{1, 2, 1})
	h.Check(t, events.Gap())
}

func TestWipedNATSDataRerunsNothingAndReleasesInFlightEnd(t *testing.T) {
	h.Reconfigure(t, world.Watcher, "--result-grace=1s")
	s := world.Space(t)
	s.Task("finished")
	s.Task("running", "after: [finished]")
	s.Task("queued", "pool: wiped", "timeout: 2s")
	s.JobTask("job", "pool: wiped")
	s.Always("finished", 0)
	s.Always("queued", 0)
	running := h.Workload{Name: "running", Annotations: h.Pre("finished, running")}
	queued, job := h.Workload{Name: "queued", Annotations: h.Pre("queued")}, h.Workload{Name: "job",
		Annotations: h.Pre("job")}
	for _, w := range []h.Workload{running, queued, job} {
		s.Deploy(w)
		s.AwaitEvents(w, 1, subject.TaskRequested)
	}
	call := s.Call("running")

	h.Kill(t, world.NATS)
	h.Check(t, os.RemoveAll(world.NATS.Store))
	h.Up(t, world.NATS)
	startRunner(t, "--pools=wiped")
	call.Exit(0)
	s.AwaitState(running, 1, "Succeeded")
	s.AwaitState(job, 1, "Succeeded")
	// Nothing can say that no runner had it.
	h.Equal(t, "outcome", h.TaskOf(s.AwaitState(queued, 1, "Failed"), "queued").Outcome, "unknown")
	var jobs batchv1.JobList
	s.List(&jobs)
	h.Equal(t, "runs and Jobs", []int{
		s.Runs("finished"), s.Runs("running"), s.Runs("queued"), len(jobs.Items),
	}, []int{1, 1, 0, 1})
}

func TestNoPostTaskStartsOnAStaleStatus(t *testing.T) {
	s := world.Space(t)
	s.Task("smoke")
	s.Always("smoke", 0)
	var all []h.Workload
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		w := h.Workload{Kind: kind, Name: strings.ToLower(kind), Annotations: map[string]string{"post": "smoke"}}
		all = append(all, w)
		s.Install(w)
		s.Deploy(w.WithTag(2))
		s.AwaitState(w, 2, "Succeeded")
	}
	for _, controller := range []*lab.Process{world.Controllers, world.Argo} {
		controller.Signal(syscall.SIGSTOP)
		defer controller.Signal(syscall.SIGCONT)
	}
	awaitWaiting := func(w h.Workload, number int32) {
		s.AwaitRelease(w, number, func(r *v1alpha1.ReleaseStatus) error {
			return h.Differ("it waits for its controller", r.Reason == "NoRevisionYet" || r.Reason == "PodsNotReady", true)
		})
	}
	for _, w := range all {
		// A rollback has its revision already, so only the status stands between it and its post tasks.
		s.Deploy(w.WithTag(1))
		awaitWaiting(w, 3)
		s.Deploy(w.WithTag(3))
		awaitWaiting(w, 4)
	}
	h.Equal(t, "runs", s.Runs("smoke"), 8)

	world.Controllers.Signal(syscall.SIGCONT)
	world.Argo.Signal(syscall.SIGCONT)
	for _, w := range all {
		s.AwaitState(w, 4, "Succeeded")
	}
	h.Equal(t, "runs", s.Runs("smoke"), 12)
}

func TestZeroReplicasEarnNoSuccessWhileNATSIsAway(t *testing.T) {
	s := world.Space(t)
	h.Kill(t, world.NATS)
	web := h.Workload{Pod: "nodeSelector: {nowhere: 'true'}", Annotations: map[string]string{"deploy-timeout": "3s"}}
	s.Deploy(web)
	s.AwaitState(web, 1, "Failed", "not live")
	s.Kubectl("scale", web.Target(), "--replicas=0")
	s.Await("the release to learn of it", func() error {
		return h.Differ("replicas", s.Releases(web)[0].Status.Progress.Replicas, 0)
	})
	s.AwaitReady(web, 1, 0)
	s.Let("2s")
	s.AwaitState(web, 1, "Failed", "not live")
}
