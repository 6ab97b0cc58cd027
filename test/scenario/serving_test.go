package scenario

import (
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

// failUpgrade leaves the workload on image 1, with a release of image 2 that has failed.
func failUpgrade(s *h.Space, w h.Workload) {
	s.T.Helper()
	s.ApplyServices()
	s.Task("migrate")
	s.Install(w, "migrate")
	s.Deploy(w.WithTag(2))
	s.Call("migrate").Exit(1)
	s.AwaitField(w, h.StatusPath, "Failed")
}

func TestWithEveryWatcherDownAFailedWorkloadHealsAndScalesAndShipsNothing(t *testing.T) {
	spaces, all := map[string]*h.Space{}, h.Strategies()
	// These get no pod until a watcher is back.
	maps.DeleteFunc(all, func(name string, w h.Workload) bool {
		return w.Kind == "DaemonSet" || strings.HasPrefix(name, "OnDelete")
	})
	for name, w := range all {
		spaces[name] = world.Space(t)
		failUpgrade(spaces[name], w)
	}
	agents, agent := world.Space(t), h.Strategies()["DaemonSet"]
	failUpgrade(agents, agent)
	agents.AwaitHeld(agent, 2)

	h.Kill(t, world.Watcher)
	for name, w := range all {
		s := spaces[name]
		s.Scale(w, 1, 3)
		s.Evict(&s.Pods(w, 1)[0])
		s.AwaitReady(w, 1, 3)
		s.Scale(w, 1, 2)
	}
	for name, w := range all {
		h.Equal(t, name+": running pods of the failed image", spaces[name].Ungated(w, 2), 0)
	}
	h.Equal(t, "old and new agents", []int{len(agents.Pods(agent, 1).Ready()), agents.Ungated(agent, 2)}, []int{1, 0})
}

func TestAWorkloadWhoseTemplateHasNoReleaseYetScalesUpFromZero(t *testing.T) {
	for name, putOffReleases := range map[string]func(*h.Space, h.Workload){
		"paused": func(s *h.Space, w h.Workload) { s.Kubectl("rollout", "pause", w.Target()) },
		"quota":  func(s *h.Space, _ h.Workload) { refuseReleases(s) },
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			web := h.Workload{Annotations: h.Pre("migrate")}
			s.Task("migrate")
			s.Install(web, "migrate")
			s.AwaitField(web, h.StatusPath, "Succeeded")
			putOffReleases(s, web)
			s.Deploy(web.WithTag(2))
			s.Scale(web, 1, 0)
			s.Scale(web, 1, 2)
			h.Equal(t, "releases", len(s.Releases(web)), 1)
		})
	}
}

// versions returns the resourceVersion of everything in the namespace that a controller or Bookend might write.
func versions(s *h.Space) string {
	s.T.Helper()
	return s.Kubectl("get", "-o",
		`jsonpath={range .items[*]}{.kind}/{.metadata.name} {.metadata.resourceVersion}{"\n"}{end}`,
		"deployments,statefulsets,daemonsets,rollouts,replicasets,controllerrevisions,pods,releases.bookend.dev,events")
}

func TestAHoldCausesNoWritesAfterItsFirstSeconds(t *testing.T) {
	h.Long(t)
	clock := parallel(t)
	var spaces []*h.Space
	for _, w := range h.Strategies() {
		s := world.Space(t)
		s.ApplyServices()
		w.Replicas, w.Annotations = 2, nil
		s.Install(w)
		w.Tag, w.Annotations = 2, h.Pre("ask")
		s.Apply(h.TaskManifest("ask", "approval: {}"), w.YAML())
		spaces = append(spaces, s)
	}
	for _, s := range spaces {
		// The watcher puts these two writes off, and for longer while other tests keep it busy.
		s.Await("the last writes", func() error {
			outboxes := s.Kubectl("get", "releases.bookend.dev", "-o", "jsonpath={.items[*].status.outbox}")
			return errors.Join(h.Differ("outboxes", outboxes, ""), h.Lacks(s.Kubectl("get", "events"), "waiting for approval"))
		})
	}
	before := map[*h.Space]string{}
	for _, s := range spaces {
		before[s] = versions(s)
	}
	clock.Let("60s")
	for _, s := range spaces {
		h.Equal(t, "the versions in "+s.Name, versions(s), before[s])
	}
}

func TestAnAbortDuringAHoldIsNotForgotten(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Strategies()["CanaryWithSteps"]
	s.Install(web, "migrate")
	s.Deploy(web.WithTag(2))
	call := s.Call("migrate")
	s.AwaitField(web, ".status.pauseConditions[0].reason", "CanaryPauseStep")
	setStatus(s, web, `{"abort":true}`)
	s.AwaitState(web, 2, "Failed", "aborted")
	call.Exit(0)
	s.AwaitEvents(web, 2, subject.ReleaseFailed, subject.TaskRecorded)
	h.Equal(t, "admitted", s.AwaitState(web, 2, "Failed").Status.Admitted, false)

	s.Bookend(0, "retry", web.Target())
	s.AwaitState(web, 2, "Succeeded")
	h.Equal(t, "runs", s.Runs("migrate"), 2)
}

func TestFailedTemplatesDoNotPushOutTheOneThatPassed(t *testing.T) {
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			w := h.Workload{Kind: kind, Annotations: h.Pre("migrate"), Spec: "revisionHistoryLimit: 0"}
			if kind == "Rollout" {
				w.Spec += ", strategy: {canary: {}}"
			}
			failUpgrade(s, w)
			s.Deploy(w.WithTag(3))
			s.Call("migrate").Exit(1)
			s.AwaitState(w, 3, "Failed")
			if kind != "DaemonSet" {
				s.Scale(w, 1, 0)
				s.AwaitEvents(w, 3, subject.WorkloadScaled)
				s.Scale(w, 1, 1)
			}
			s.Evict(&s.AwaitReady(w, 1, 1)[0])
			s.AwaitReady(w, 1, 1)

			s.Bookend(0, "skip", w.Target())
			s.AwaitState(w, 3, "Succeeded")
			h.Equal(t, "the limit", s.Field(w, ".spec.revisionHistoryLimit"), "0")
		})
	}
}

// A template that needs no hold has no release if the next one comes before the watcher has seen it. Its ReplicaSet
// then lacks the marks of a hold, so admission lets it grow, and its pods stay gated.
func TestAnEarlierReplicaSetWithGatedPodsGivesItsShareBack(t *testing.T) {
	for _, paused := range []bool{false, true} {
		t.Run(fmt.Sprint("paused=", paused), func(t *testing.T) {
			s := parallel(t)
			web := h.Workload{Annotations: h.Pre("migrate"), Replicas: 3}
			failUpgrade(s, web)
			earlier := "replicaset/web-" + s.AwaitState(web, 2, "Failed").Status.PodHash
			if paused {
				s.Kubectl("rollout", "pause", web.Target())
			}
			s.Deploy(web.WithTag(3))
			s.AwaitState(web, 3, "Held")
			s.Kubectl("patch", earlier, "--type=merge", "-p",
				`{"metadata":{"annotations":{"bookend.dev/status":"Deploying"}},"spec":{"replicas":3}}`)

			for _, replicas := range []int{3, 0, 2} {
				s.Scale(web, 1, replicas)
				s.Await("the earlier ReplicaSet to be empty", func() error {
					return h.Differ("its size", s.Kubectl("get", earlier, "-o", "jsonpath={.spec.replicas}"), "0")
				})
				s.AwaitReady(web, 1, replicas)
			}
			h.Equal(t, "running pods of the earlier template", s.Ungated(web, 2), 0)
		})
	}
}
