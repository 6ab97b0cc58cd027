package scenario

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func partitioned(replicas int) h.Workload {
	return h.Workload{
		Kind: "StatefulSet", Replicas: replicas, Spec: "updateStrategy: {rollingUpdate: {partition: 1}}",
		Annotations: h.Pre("migrate"),
	}
}

// replace evicts the first pod of this image, and returns once it is back with the same image.
func replace(s *h.Space, w h.Workload, tag, count int) {
	s.T.Helper()
	evicted := s.AwaitReady(w, tag, count)[0]
	s.Evict(&evicted)
	s.Await(evicted.Name+" to come back as it was", func() error {
		ready := s.Pods(w, tag).Ready()
		return h.Differ("it is back", len(ready) == count && ready[0].UID != evicted.UID, true)
	})
}

func TestAPodBelowThePartitionNeverKeepsToATemplateThatFailed(t *testing.T) {
	s, db := parallel(t), partitioned(2)
	failUpgrade(s, db)
	s.Scale(db, 1, 0)
	s.Await("the controller to take the failed revision as rolled out", func() error {
		return h.Differ("the current one", s.Field(db, ".status.currentRevision"), s.Field(db, ".status.updateRevision"))
	})
	s.Scale(db, 1, 2)
	for tag := 3; tag <= 4; tag++ {
		s.Deploy(db.WithTag(tag))
		s.Call("migrate").Exit(0)
		s.AwaitReady(db, tag, 1)
		replace(s, db, 1, 1)
	}
}

func TestAStatefulSetWhoseFirstReleaseFailedIsMendedByTheNext(t *testing.T) {
	for name, db := range map[string]h.Workload{
		"plain": {Kind: "StatefulSet", Replicas: 2, Annotations: h.Pre("migrate")}, "partitioned": partitioned(2),
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.Task("migrate")
			s.Deploy(db)
			s.Call("migrate").Exit(1)
			s.AwaitState(db, 1, "Failed")
			s.AwaitHeld(db, 1)

			s.Deploy(db.WithTag(2))
			s.Call("migrate").Exit(0)
			s.AwaitState(db, 2, "Succeeded")
			s.AwaitReady(db, 2, 2)
		})
	}
}

func TestAHoldTakesNoPodBackToBeforeTheRolloutThatItInterrupted(t *testing.T) {
	s, db := parallel(t), partitioned(3)
	s.Task("migrate")
	s.Install(db, "migrate")
	s.Deploy(db.WithTag(2))
	s.Call("migrate").Exit(0)
	s.AwaitReady(db, 2, 2)
	s.Deploy(db.WithTag(3))
	s.Call("migrate").Exit(1)
	s.AwaitState(db, 3, "Failed")

	replace(s, db, 2, 2)
	s.Kubectl("scale", db.Target(), "--replicas=4")
	s.AwaitReady(db, 2, 3)
	// The user's own partition still keeps the first pod where it was.
	replace(s, db, 1, 1)
}

func TestAHoldOverARolloutThatNeverCameUpHealsOnTheTemplateBeforeIt(t *testing.T) {
	s, db := parallel(t), h.Workload{Kind: "StatefulSet", Replicas: 3, Annotations: h.Pre("migrate")}
	s.Task("migrate")
	s.Install(db, "migrate")
	broken := db.WithTag(2)
	broken.Pod = "nodeSelector: {typo: nowhere}"
	s.Deploy(broken)
	s.Call("migrate").Exit(0)
	s.AwaitState(db, 2, "Deploying", "no node takes pod web-2")
	s.Deploy(db.WithTag(3))
	s.Call("migrate").Exit(1)
	s.AwaitState(db, 3, "Failed")

	s.Evict(&s.Pods(db, 2)[0])
	replace(s, db, 1, 3)
}

func TestAHeldTemplateDoesNotRunBecauseTheWatchersReadsAreSlow(t *testing.T) {
	s, db := world.Space(t), h.Strategies()["OnDeleteStatefulSet"]
	failUpgrade(s, db)
	held := s.Field(db, ".status.updateRevision")
	var slow atomic.Bool
	var stalled atomic.Int32
	kubeconfig := world.Proxy(t, func(r *http.Request) {
		if slow.Load() && strings.HasSuffix(r.URL.Path, "/controllerrevisions/"+held) {
			stalled.Add(1)
			<-r.Context().Done()
		}
	})
	h.Reconfigure(t, world.Watcher, "--kubeconfig="+kubeconfig)

	slow.Store(true)
	s.Evict(&s.Pods(db, 1)[0])
	s.Await("a second try at the pod", func() error {
		return h.Differ("it came, or a held pod runs", stalled.Load() >= 2 || s.Ungated(db, 2) > 0, true)
	})
	h.Equal(t, "running pods of the failed image", s.Ungated(db, 2), 0)
	slow.Store(false)
	s.AwaitReady(db, 1, 1)
}
