package node

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// workloadsInChart is how many a chart has. A tool writes them all before it comes to the Task.
const workloadsInChart = 10

// chart has a migration whose definition changes with each version. It has no label that would give that away.
type chart struct {
	*h.Space
	dir, tool string
	ownPod    bool
}

func newChart(t *testing.T, tool string, ownPod bool) chart {
	t.Helper()
	c := chart{Space: parallel(t), dir: t.TempDir(), tool: tool, ownPod: ownPod}
	h.Check(t, errors.Join(os.Mkdir(c.dir+"/templates", 0o700),
		os.WriteFile(c.dir+"/Chart.yaml", []byte("{apiVersion: v2, name: shop, version: 1.0.0}"), 0o600)))
	c.Puppets.On(c.Name, "migrate", func(call *h.Call) {
		// Every even version has a migration that fails.
		version, _ := strconv.Atoi(call.Path)
		call.Exit(1 - version%2)
	})
	return c
}

func tagOf(version int) int { return 1 + (version-1)%8 }

func (c chart) web(version int) h.Workload {
	return h.Workload{
		Name: "a-web", Tag: tagOf(version), Annotations: h.Pre("migrate"),
		PodAnnotations: fmt.Sprintf("version: '%d'", version),
	}
}

// deploy changes the first workload and the Task. In every other pair of versions, it changes the other workloads too.
func (c chart) deploy(version int) {
	c.T.Helper()
	manifests := []string{c.web(version).YAML()}
	for n := range workloadsInChart - 1 {
		other := h.Workload{Name: fmt.Sprint("worker-", n), Tag: tagOf(1 + version/4)}
		manifests = append(manifests, strings.Replace(other.YAML(), "replicas: 1", "replicas: 0", 1))
	}
	script := c.ScriptAt(strconv.Itoa(version))
	job := fmt.Sprintf("job: {fromWorkload: {}, command: [sh, -c, %q]}", script)
	if c.ownPod {
		job = fmt.Sprintf("job: {template: {spec: {containers: [{name: migrate, image: %q, command: [sh, -c, %q]}]}}}",
			lab.Busybox(tagOf(version)), script)
	}
	manifests = append(manifests,
		"apiVersion: bookend.dev/v1alpha1\nkind: Task\nmetadata: {name: migrate}\nspec: {"+job+"}")
	h.Check(c.T, os.WriteFile(c.dir+"/templates/all.yaml", []byte(strings.Join(manifests, "\n---\n")), 0o600))
	if c.tool == "argocd" {
		c.sync()
		return
	}
	c.run("", c.tool, "upgrade", "--install", "shop", c.dir, "-n", c.Name, "--disable-openapi-validation")
}

func (c chart) run(stdin string, args ...string) string {
	c.T.Helper()
	out, err := lab.Run(c.T.Context(), stdin, args...)
	h.Check(c.T, err)
	return strings.TrimSpace(out)
}

// sync commits the chart, and returns once Argo CD has applied it.
func (c chart) sync() {
	c.T.Helper()
	git := func(args ...string) string {
		return c.run("",
			append([]string{"git", "-C", c.dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	}
	git("init", "--initial-branch=main")
	git("add", ".")
	git("commit", "-m", "Deploy")
	commit := git("rev-parse", "HEAD")
	c.run(fmt.Sprintf(`apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %s, namespace: %s}
spec:
  project: default
  source: {repoURL: "file://%s", path: ., targetRevision: %q}
  destination: {server: "https://kubernetes.default.svc", namespace: %[1]s}
# On a busy machine, its first reading of the cluster can time out.
operation: {sync: {revision: %[4]q}, retry: {limit: 5}}
`, c.Name, lab.ArgoCDNamespace, c.dir, commit), "kubectl", "apply", "--server-side", "--force-conflicts", "-f", "-")
	c.Await("Argo CD to sync", func() error {
		return h.Lacks(c.run("", "kubectl", "get", "-n", lab.ArgoCDNamespace, "application/"+c.Name, "-o",
			"jsonpath={.status.operationState.phase} {.status.operationState.syncResult.revision} "+
				"{.status.operationState.message}"),
			"Succeeded "+commit)
	})
}

// runsOf counts how often the migration of a version has run in that version's release.
func (c chart) runsOf(version int, rel *v1alpha1.Release) (count int) {
	for _, call := range c.Puppets.Calls(c.Name, "migrate") {
		if call.Path == strconv.Itoa(version) && call.Release == rel.Name {
			count++
		}
	}
	return count
}

// upgradeInTurns alternates between a migration that fails and one that passes.
func (c chart) upgradeInTurns() {
	c.T.Helper()
	for version := 1; version <= 1+2**rounds; version++ {
		c.deploy(version)
		web, number := c.web(version), int32(version)
		if version%2 == 1 {
			rel := c.AwaitState(web, number, "Succeeded")
			h.Equal(c.T, fmt.Sprint("runs of the good migration ", version), c.runsOf(version, rel), 1)
			continue
		}
		rel := c.AwaitState(web, number, "Failed", "pre task migrate failed")
		h.Equal(c.T, fmt.Sprint("version ", version, " has passed"), rel.Status.Admitted, false)
		h.Equal(c.T, fmt.Sprint("pods of version ", version), len(c.Pods(web, tagOf(version))), 0)
		h.Equal(c.T, fmt.Sprint("runs of the failing migration ", version), c.runsOf(version, rel), 1)
	}
}

func underEachTool(t *testing.T, prepare func(chart)) {
	t.Helper()
	tools := map[string]string{"HelmThree": "helm3", "HelmFour": "helm"}
	if *gitOps {
		tools["ArgoCD"] = "argocd"
	}
	for name, tool := range tools {
		for shape, ownPod := range map[string]bool{"OwnPod": true, "FromWorkload": false} {
			t.Run(name+shape, func(t *testing.T) {
				c := newChart(t, tool, ownPod)
				prepare(c)
				c.upgradeInTurns()
			})
		}
	}
}

func TestAChangedTaskDecidesItsOwnUpgrade(t *testing.T) { underEachTool(t, func(chart) {}) }

func TestAChangedTaskDecidesItsOwnUpgradeOnASlowAPIServer(t *testing.T) {
	// The API server stands still for four fifths of the time, and another webhook delays each write of a workload.
	const period, writeDelay = 250 * time.Millisecond, 400 * time.Millisecond
	var throttle sync.WaitGroup
	t.Cleanup(throttle.Wait)
	throttle.Go(func() {
		for t.Context().Err() == nil {
			world.APIServer.Signal(syscall.SIGSTOP)
			<-time.After(period * 4 / 5)
			world.APIServer.Signal(syscall.SIGCONT)
			<-time.After(period / 5)
		}
	})
	underEachTool(t, func(c chart) {
		h.Webhook(c.Space, h.BeforeBookend, "deployments", func(*appsv1.Deployment) error {
			<-time.After(writeDelay)
			return nil
		})
	})
}
