package node

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// row is a row of the table of holds in docs/holds.md.
type row struct {
	h.Workload
	// changed is another strategy, which a later deployment asks for.
	changed, path string
}

var rows = map[string]row{
	"Deployment": {
		h.Workload{Replicas: 4}, "strategy: {rollingUpdate: {maxSurge: 2, maxUnavailable: 2}}", ".spec.strategy",
	},
	"Recreate": {
		h.Workload{Replicas: 2, Spec: "strategy: {type: Recreate}"},
		"strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 2, maxUnavailable: 1}}", ".spec.strategy",
	},
	"StatefulSet": {
		h.Workload{Kind: "StatefulSet", Replicas: 1}, "updateStrategy: {rollingUpdate: {partition: 1}}",
		".spec.updateStrategy",
	},
	"DaemonSet": {
		h.Workload{Kind: "DaemonSet", Replicas: 1}, "updateStrategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 2}}",
		".spec.updateStrategy",
	},
	"Canary": {
		h.Workload{Kind: "Rollout", Replicas: 4}, "strategy: {canary: {maxSurge: 2, maxUnavailable: 2}}", ".spec.strategy",
	},
}

// A tool returns the function with which it deploys.
var tools = map[string]func(*h.Space) func(h.Workload){
	"apply":      func(s *h.Space) func(h.Workload) { return kubectlApply(s) },
	"serverSide": func(s *h.Space) func(h.Workload) { return kubectlApply(s, "--server-side") },
	"helm":       helmUpgrade,
	"gitOps":     reapplyEverySecond,
}

func kubectlApply(s *h.Space, flags ...string) func(h.Workload) {
	return func(w h.Workload) {
		_, err := s.TryKubectl(w.YAML(), append([]string{"apply", "--validate=false", "-f", "-"}, flags...)...)
		h.Check(s.T, err)
	}
}

func helmUpgrade(s *h.Space) func(h.Workload) {
	chart := s.T.TempDir()
	h.Check(s.T, errors.Join(os.Mkdir(chart+"/templates", 0o700),
		os.WriteFile(chart+"/Chart.yaml", []byte("{apiVersion: v2, name: web, version: 1.0.0}"), 0o600)))
	return func(w h.Workload) {
		// Nothing in it is a template action.
		h.Check(s.T, os.WriteFile(chart+"/templates/web.yaml", []byte(w.YAML()), 0o600))
		_, err := lab.Run(s.T.Context(), "", "helm", "upgrade", "--install", "web", chart, "-n", s.Name,
			"--disable-openapi-validation")
		h.Check(s.T, err)
	}
}

func reapplyEverySecond(s *h.Space) func(h.Workload) {
	var mu sync.Mutex
	var manifest string
	var loop sync.WaitGroup
	s.T.Cleanup(loop.Wait)
	loop.Go(func() {
		for tick := time.Tick(time.Second); s.T.Context().Err() == nil; <-tick {
			mu.Lock()
			if manifest != "" {
				if err := s.TryApply(manifest); err != nil {
					s.T.Error(err)
				}
			}
			mu.Unlock()
		}
	})
	return func(w h.Workload) {
		mu.Lock()
		defer mu.Unlock()
		manifest = w.YAML()
		s.Apply(manifest)
	}
}

// hold is one row under test.
type hold struct {
	*h.Space
	row
	old h.Pods
}

func install(t *testing.T, r row, tool func(*h.Space) func(h.Workload)) (*hold, func(h.Workload)) {
	t.Helper()
	s := parallel(t)
	s.Task("migrate")
	r.Annotations = h.Pre("migrate")
	deploy := tool(s)
	deploy(r.Workload)
	s.Call("migrate").Exit(0)
	s.AwaitState(r.Workload, 1, "Succeeded")
	return &hold{Space: s, row: r, old: s.AwaitReady(r.Workload, 1, r.Replicas)}, deploy
}

// expectOldPods first lets the controller act on the workload as it is now.
func (x *hold) expectOldPods(status string, heldTag int) {
	x.T.Helper()
	x.Await("the controller", func() error {
		seen := strings.Fields(x.Field(x.Workload,
			h.StatusPath+"} {.metadata.generation} {.status.observedGeneration} {"+h.TrueGenerationPath))
		if len(seen) < 3 {
			return errors.New("it has seen no generation")
		}
		return h.Differ("status and generation", []string{seen[0], seen[len(seen)-1]}, []string{status, seen[1]})
	})
	if x.Kind != "StatefulSet" {
		x.AwaitHeld(x.Workload, heldTag)
	}
	h.Equal(x.T, "old pods", x.Pods(x.Workload, 1).Ready().UIDs(), x.old.UIDs())
	h.Equal(x.T, "new pods with no gate", len(x.Pods(x.Workload, heldTag)), len(x.Pods(x.Workload, heldTag).Gated()))
}

// expectStrategy compares with what the API server makes of the same manifest where Bookend is off.
func (x *hold) expectStrategy(w h.Workload) {
	x.T.Helper()
	want, err := lab.Run(x.T.Context(), w.YAML(), "kubectl", "create", "-n", "default", "--validate=false",
		"--dry-run=server", "-f", "-", "-o", "jsonpath={"+x.path+"}")
	h.Check(x.T, err)
	x.AwaitField(w, x.path, want)
}

func TestAHoldLosesNoPodAndAFixGoesThrough(t *testing.T) {
	for rowName, r := range rows {
		for toolName, tool := range tools {
			t.Run(rowName+"/"+toolName, func(t *testing.T) {
				x, deploy := install(t, r, tool)
				deploy(x.WithTag(2))
				call := x.Call("migrate")
				x.expectOldPods("Held", 2)
				call.Exit(1)
				x.expectOldPods("Failed", 2)

				deploy(x.WithTag(3))
				call = x.Call("migrate")
				x.expectOldPods("Held", 3)
				call.Exit(0)
				x.AwaitState(x.Workload, 3, "Succeeded")
				x.AwaitReady(x.Workload, 3, x.Replicas)
				x.expectStrategy(x.Workload)

				// Bookend has left no claim on the strategy.
				later := x.WithTag(3)
				later.Spec = x.changed
				deploy(later)
				x.expectStrategy(later)
				h.Equal(t, "runs", x.Runs("migrate"), 3)
			})
		}
	}
}

// undo is `kubectl rollout undo`.
// For a Rollout it makes the patch that Argo's plugin makes: the old ReplicaSet's template.
func (x *hold) undo(revision int) {
	x.T.Helper()
	if x.Kind != "Rollout" {
		x.Kubectl("rollout", "undo", x.Target(), fmt.Sprint("--to-revision=", revision))
		return
	}
	var sets appsv1.ReplicaSetList
	x.List(&sets)
	template := sets.Items[slices.IndexFunc(sets.Items, func(rs appsv1.ReplicaSet) bool {
		return rs.Annotations["rollout.argoproj.io/revision"] == strconv.Itoa(revision)
	})].Spec.Template
	delete(template.Labels, "rollouts-pod-template-hash")
	value, err := json.Marshal(template)
	h.Check(x.T, err)
	x.Kubectl("patch", x.Target(), "--type=json", "-p",
		`[{"op":"replace","path":"/spec/template","value":`+string(value)+`}]`)
}

func TestUndoLiftsAHoldAndDoesNotGetPastOne(t *testing.T) {
	for name, r := range rows {
		t.Run(name, func(t *testing.T) {
			x, deploy := install(t, r, tools["apply"])
			deploy(x.WithTag(2))
			x.Call("migrate").Exit(1)
			x.expectOldPods("Failed", 2)

			x.undo(1)
			h.Equal(t, "causes", x.AwaitState(x.Workload, 3, "Succeeded").Status.Causes, []v1alpha1.Cause{"rollback"})
			x.expectStrategy(x.Workload)
			h.Equal(t, "old pods", x.Pods(x.Workload, 1).Ready().UIDs(), x.old.UIDs())

			// This brings back the failed template, and a stale copy of Bookend's annotations.
			x.undo(2)
			call := x.Call("migrate")
			x.expectOldPods("Held", 2)
			call.Exit(0)
			x.AwaitState(x.Workload, 4, "Succeeded")
			x.expectStrategy(x.Workload)
		})
	}
}
