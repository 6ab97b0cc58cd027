package scenario

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestEnablingANamespaceTakesEffectAtOnce(t *testing.T) {
	t.Parallel()
	s := world.SpaceWith(t, nil)
	s.Task("migrate")
	web := h.Workload{Kind: "StatefulSet", Replicas: 2, Annotations: h.Pre("migrate")}
	s.Deploy(web)
	old := s.AwaitReady(web, 1, 2)
	s.Kubectl("label", "namespace", s.Name, v1alpha1.EnabledLabel+"=true")
	s.AwaitState(web, 1, "Succeeded", "it was running before")
	s.Deploy(web.WithTag(2))
	call := s.Call("migrate")
	s.DeletePods(old[1])
	s.AwaitReady(web, 1, 2)
	call.Exit(0)
	s.AwaitState(web, 2, "Succeeded")
}

func TestAHoldIsLiftedInANamespaceThatWasDisabledWhileNoWatcherRan(t *testing.T) {
	s := world.Space(t)
	agent := h.Strategies()["DaemonSet"]
	failUpgrade(s, agent)
	h.Kill(t, world.Watcher)
	s.Kubectl("label", "namespace", s.Name, v1alpha1.EnabledLabel+"-")
	h.Up(t, world.Watcher)
	s.AwaitField(agent, h.StatusPath+"}{.spec.revisionHistoryLimit", "10")
	s.AwaitReady(agent, 2, 1)
}

func TestAWatcherThatMayNoLongerWatchIsNotReady(t *testing.T) {
	s := world.Space(t)
	var forbidden atomic.Bool
	watching, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	h.Reconfigure(t, world.Watcher, "--kubeconfig="+world.Proxy(t, func(r *http.Request) {
		switch {
		case r.URL.Path != "/api/v1/pods":
		case forbidden.Load():
			r.Header.Set("Impersonate-User", "nobody")
		case watching.Err() == nil:
			*r = *r.WithContext(watching)
		}
	}))

	forbidden.Store(true)
	hangUp()
	ready := lab.Answers(world.Watcher.Status + "/readyz")
	s.Await("the probe to fail", func() error { return h.Lacks(fmt.Sprint(ready(t.Context())), "cannot watch Pods") })
	forbidden.Store(false)
	h.Up(t, world.Watcher)
	s.Install(h.Workload{})
}

func TestOneNamespacesBacklogKeepsAnotherWaitingForOneTasksDuration(t *testing.T) {
	h.Long(t)
	const workloads, tasksOfEach, slots = 63, 32, 16
	busy, other := world.Space(t), world.Space(t)
	startRunner(t, "--pools=fair", fmt.Sprint("--concurrency=", slots))
	var names []string
	for n := range tasksOfEach {
		names = append(names, fmt.Sprint("t", n))
		busy.Task(names[n], "pool: fair")
	}
	for n := range workloads {
		busy.Deploy(h.Workload{Name: fmt.Sprint("w", n), Annotations: h.Pre(strings.Join(names, ","))})
	}
	h.AwaitMetric(t, world.Watcher, fmt.Sprintf(`bookend_backlog_tasks{pool="fair"} %d`, workloads*tasksOfEach-slots))
	running := busy.Puppets.Calls(busy.Name, "")
	h.Equal(t, "tasks that run", len(running), slots)

	other.Task("migrate", "pool: fair")
	web := h.Workload{Annotations: h.Pre("migrate")}
	other.Deploy(web)
	other.AwaitEvents(web, 1, subject.TaskRequested)
	// No task that starts from here on ends.
	for _, call := range running {
		call.Exit(0)
	}
	other.Call("migrate").Exit(0)
	other.AwaitState(web, 1, "Succeeded")
	busy.Await("the backlog to move on", func() error { return h.Differ("runs", busy.Runs(""), 2*slots) })
	busy.Kubectl("delete", "namespace", busy.Name, "--wait=false")
	busy.Await("its Releases to go", func() error {
		return h.Differ("Releases", busy.Kubectl("get", "releases.bookend.dev", "-o", "name"), "")
	})
}

func TestALongQueueForALockCostsAFewWritesAndEventsForEachRelease(t *testing.T) {
	h.Long(t)
	const workloads = 100
	s := world.Space(t)
	s.Task("alter", "lock: db")
	changes, err := s.Client.Watch(t.Context(), &v1alpha1.ReleaseList{}, client.InNamespace(s.Name))
	h.Check(t, err)
	var writes atomic.Int32
	go func() {
		for range changes.ResultChan() {
			writes.Add(1)
		}
	}()
	awaitReleases := func(what string, count int, is func(v1alpha1.Release) bool) {
		s.Await(what, func() error {
			var all v1alpha1.ReleaseList
			s.List(&all)
			return h.Differ("releases", len(all.Items)-len(slices.DeleteFunc(all.Items, is)), count)
		})
	}
	for n := range workloads {
		s.Deploy(h.Workload{Name: fmt.Sprint("w", n), Annotations: h.Pre("alter")})
	}
	first := s.Call("alter")
	awaitReleases("the queue", workloads-1, func(r v1alpha1.Release) bool { return r.Status.Reason == "LockHeld" })
	s.Always("alter", 0)
	first.Exit(0)
	awaitReleases("every turn", workloads, func(r v1alpha1.Release) bool { return r.Status.PassedAt != nil })
	waits := slices.DeleteFunc(s.Events().Typed(subject.ReleaseWaiting),
		func(e event.Event) bool { return e.Data.GetReason() != "LockHeld" })
	t.Logf("%d writes of Releases, and %d events about the lock, of %d", writes.Load(), len(waits), len(s.Events()))
	h.Equal(t, "at most 16 writes and 5 such events for each", writes.Load() <= 16*workloads &&
		len(waits) <= 5*workloads, true)
	s.Kubectl("delete", "namespace", s.Name, "--wait=false")
}
