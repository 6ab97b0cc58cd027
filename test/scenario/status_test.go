package scenario

import (
	"fmt"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

const stalled = `.status.conditions[?(@.type=="Stalled")].message`

func TestNoStatusStaysUntrueAfterAnOutageOrAfterUnholdAll(t *testing.T) {
	spaces := map[*h.Space]h.Workload{}
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		s, w := world.Space(t), h.Workload{Kind: kind, Annotations: h.Pre("migrate")}
		failUpgrade(s, w)
		spaces[s] = w
	}
	awaitAll := func(what string, told bool) {
		for s, w := range spaces {
			s.Await(what, func() error {
				status := s.Field(w, ".status")
				return h.Differ("a notice in "+status, strings.Contains(status, "Bookend: pre task migrate failed"), told)
			})
		}
	}
	awaitAll("the failure", true)

	// A StatefulSet's controller writes its whole status, which has no failure. So that write has to wait.
	h.Kill(t, world.Watcher)
	for s, w := range spaces {
		if w.Kind == "StatefulSet" {
			s.Scale(w, 1, 2)
		}
	}
	awaitAll("the failure, with no watcher", true)
	h.Up(t, world.Watcher)
	for s, w := range spaces {
		if w.Kind == "StatefulSet" {
			s.AwaitField(w, ".status.readyReplicas", "2")
		}
	}
	awaitAll("the failure, once the watcher is back", true)

	h.Kill(t, world.Watcher)
	h.CLI(t, 0, "unhold", "--all")
	for s, w := range spaces {
		status := s.Field(w, ".status")
		h.Equal(t, "something is left in "+status, strings.Contains(strings.ToLower(status), "bookend"), false)
		h.Equal(t, "the clock is stopped in "+status, strings.Contains(status, "2200-"), false)
	}
	s := world.Space(t)
	h.CLI(t, 0, "resume")
	configs := s.Kubectl("get", "mutatingwebhookconfigurations,validatingwebhookconfigurations", "-o", "json")
	h.Equal(t, "a webhook waits for a watcher to turn it on", strings.Contains(configs, "bookend.dev/suspended"), false)
	h.Up(t, world.Watcher)
	s.AwaitAdmission()
}

func TestAFixIsNotTakenForTheFailureBeforeItsControllerWrites(t *testing.T) {
	s := world.Space(t)
	web := h.Workload{Kind: "StatefulSet", Annotations: h.Pre("migrate")}
	failUpgrade(s, web)
	s.Await("the failure", func() error { return h.Lacks(s.Field(web, stalled), "migrate failed") })

	world.Controllers.Signal(syscall.SIGSTOP)
	t.Cleanup(func() { world.Controllers.Signal(syscall.SIGCONT) })
	s.Deploy(web.WithTag(3))
	h.Equal(t, "the failure, and the generation", s.Field(web, stalled+"}{.status.observedGeneration"), "")
}

func TestAReleaseIsNotLiveOnAStatusThatCountsPodsWhichAreNotReady(t *testing.T) {
	s := world.Space(t)
	web := h.Workload{Pod: "nodeSelector: {pool: none}"}
	s.Deploy(web)
	s.AwaitState(web, 1, "Deploying", "node")

	world.Controllers.Signal(syscall.SIGSTOP)
	t.Cleanup(func() { world.Controllers.Signal(syscall.SIGCONT) })
	generation, err := strconv.Atoi(s.Field(web, ".metadata.generation"))
	h.Check(t, err)
	// The status becomes that of a complete rollout in the same write as the new size.
	s.Kubectl("patch", web.Target(), "--subresource=status", "-p", fmt.Sprintf(`{"status": {"observedGeneration": %d,
  "replicas": 2, "updatedReplicas": 2, "readyReplicas": 2, "availableReplicas": 2}}`, generation+1))
	s.Kubectl("scale", web.Target(), "--replicas=2")
	rel := s.AwaitRelease(web, 1, func(r *v1alpha1.ReleaseStatus) error {
		return h.Differ("replicas", r.Progress.Replicas, 2)
	})
	h.Equal(t, "state", rel.Status.State, v1alpha1.StateDeploying)
}

func TestADisruptionBudgetAndTheScaleOfAFailedWorkloadAreAsBefore(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Replicas: 3, Annotations: h.Pre("migrate")}
	s.Apply(`{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web},
  spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}`)
	failUpgrade(s, web)
	s.Scale(web, 1, 4)
	s.Await("the budget and the scale", func() error {
		budget := s.Kubectl("get", "pdb/web", "-o", "jsonpath={.status.expectedPods} {.status.disruptionsAllowed}")
		scale := s.Kubectl("get", web.Target(), "--subresource=scale", "-o", "jsonpath={.status.replicas}")
		return h.Differ("expected pods, allowed disruptions and replicas", budget+" "+scale, "4 1 4")
	})
}

func TestAQuotaThatKeepsNewPodsOutIsNamed(t *testing.T) {
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Apply(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {pods: "0"}}}`)
			s.Await("the quota", func() error { return h.Lacks(s.Kubectl("get", "quota/none", "-o", "yaml"), "used") })
			web := h.Workload{Kind: kind}
			s.Deploy(web)
			s.AwaitState(web, 1, "Deploying", "a pod cannot be created: exceeded quota: none")
		})
	}
}
