package upgrade

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// Each workload is left in another state by the released programs.
var (
	failed = detailed(h.Workload{
		Name: "failed", Replicas: 2, Spec: "strategy: {type: Recreate}", Annotations: h.Pre("broken"),
	})
	running   = detailed(h.Workload{Kind: "StatefulSet", Name: "running", Annotations: h.Pre("migrate")})
	awaiting  = detailed(h.Workload{Kind: "DaemonSet", Name: "awaiting", Annotations: h.Pre("sign-off")})
	verifying = h.Workload{Name: "verifying", Annotations: map[string]string{"post": "smoke"}}
	settled   = detailed(h.Workload{Name: "settled", Annotations: h.Pre("once")})
	reverted  = h.Workload{
		Name: "reverted", Annotations: map[string]string{"post": "check", "rollback": "true"},
	}
	returning = detailed(h.Workload{Name: "returning"})
	canary    = detailed(h.Workload{
		Kind: "Rollout", Name: "canary", Replicas: 2, Annotations: map[string]string{"pause.1": "judge"},
		Spec: "strategy: {canary: {steps: [{setWeight: 50}, {pause: {}}]}}",
	})
)

// detailed gives a template the kinds of field whose encoding could change: quantities, ports, maps and empty objects.
func detailed(w h.Workload) h.Workload {
	w.Container = `resources: {requests: {cpu: 10m, memory: 64Mi}}, env: [{name: A, value: "<b>"}], ` +
		`ports: [{containerPort: 80}], readinessProbe: {httpGet: {port: 80}}, securityContext: {runAsUser: 0}`
	w.Pod, w.PodAnnotations = "volumes: [{name: scratch, emptyDir: {}}]", "z: last, a: first"
	return w
}

// underWay holds the tasks that are running when the programs are replaced.
type underWay struct {
	migrate, smoke, judge, appMigrate *h.Call
}

func TestAnUpgradeInPlaceCarriesOnEveryRelease(t *testing.T) {
	useCurrent := useReleased(t)
	var err error
	world.Watcher, err = world.StartWatcher(t.Context(), "", "--leader-elect=false", "--retention=0")
	h.Check(t, err)
	world.Runner, err = world.StartRunner(t.Context(), world.Watcher.NATS, world.RunnerFlags()...)
	h.Check(t, errors.Join(err, world.Listen(world.Watcher.NATS)))
	s := world.NamedSpace(t, "shop")
	s.AwaitAdmission()
	calls := startReleases(s)
	rollBack(s)
	old := s.AwaitReady(failed, 1, 2)
	if *record != "" {
		recordFixtures(s, *record)
	}

	// The old runner finishes its attempts under the new watcher, as in a rolling upgrade.
	world.Watcher.Stop()
	useCurrent()
	h.Up(t, world.Watcher)
	s.AwaitAdmission()
	for _, w := range []h.Workload{failed, awaiting} {
		s.AwaitHeld(w, 2)
	}
	for _, call := range []*h.Call{calls.migrate, calls.smoke, calls.judge, calls.appMigrate} {
		call.Exit(0)
	}
	s.Bookend(0, "approve", awaiting.Target())
	for _, w := range append(h.Members(2), running, awaiting, verifying, canary, h.Shop) {
		s.AwaitState(w, 2, "Succeeded")
	}
	world.Runner.Stop()
	h.Up(t, world.Runner)

	h.Equal(t, "old pods of the failed release", s.Pods(failed, 1).Ready().UIDs(), old.UIDs())
	s.Bookend(2, "wait", failed.Target())
	s.Bookend(0, "retry", failed.Target())
	s.Call("broken").Exit(0)
	s.AwaitState(failed, 2, "Succeeded")
	s.AwaitField(failed, ".spec.strategy", `{"type":"Recreate"}`)

	// What the released watcher stored about a template still tells a restart and a rollback from a change.
	s.Kubectl("rollout", "restart", settled.Target())
	h.Equal(t, "causes", fmt.Sprint(s.AwaitState(settled, 4, "Succeeded").Status.Causes), "[restart]")
	s.Deploy(returning)
	h.Equal(t, "causes", fmt.Sprint(s.AwaitState(returning, 3, "Succeeded").Status.Causes), "[rollback]")
	checkRollbackIsCleanAndStays(s)
	runs := []int{s.Runs("migrate"), s.Runs("smoke"), s.Runs("judge"), s.Runs("app-migrate"), s.Runs("once")}
	h.Equal(t, "runs", runs, []int{2, 2, 1, 2, 2})
	for _, w := range append(h.Members(2), failed, running, awaiting, verifying, canary) {
		h.Equal(t, "releases of "+w.Target(), len(s.Releases(w)), 2)
	}

	s.AwaitEvents(returning, 3, subject.ReleaseSucceeded)
	h.Check(t, s.Events().Gap())
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}

func startReleases(s *h.Space) underWay {
	s.T.Helper()
	for _, task := range []string{"broken", "migrate", "smoke", "judge", "once", "app-migrate"} {
		s.Task(task)
	}
	s.Apply(h.TaskManifest("sign-off", "approval: {}", "causes: [image]"))
	s.App("pre: [app-migrate]", "workloads: [api, db, web]")
	s.DeployAll(h.Members(1))
	s.Call("app-migrate").Exit(0)
	s.AwaitState(h.Shop, 1, "Succeeded")
	s.Install(failed, "broken")
	s.Install(running, "migrate")
	s.Install(verifying, "smoke")
	for _, w := range []h.Workload{awaiting, canary, returning} {
		s.Install(w)
	}

	s.Install(settled, "once")
	s.Apply(h.TaskManifest("later", "approval: {}"))
	superseded := settled.WithTag(2)
	superseded.Annotations = h.Pre("later")
	s.Deploy(superseded)
	s.AwaitState(settled, 2, "Held", "approval")
	s.Deploy(settled.WithTag(3))
	s.Call("once").Exit(0)
	s.AwaitState(settled, 3, "Succeeded")

	s.DeployAll(h.Members(2))
	for _, w := range []h.Workload{failed, running, awaiting, verifying, canary, returning} {
		s.Deploy(w.WithTag(2))
	}
	s.Call("broken").Exit(3)
	calls := underWay{
		migrate: s.Call("migrate"), smoke: s.Call("smoke"), judge: s.Call("judge"), appMigrate: s.Call("app-migrate"),
	}
	s.AwaitState(returning, 2, "Succeeded")
	s.AwaitState(failed, 2, "Failed")
	s.AwaitState(awaiting, 2, "Held", "approval")
	for _, w := range h.Members(2) {
		s.AwaitState(w, 2, "Held", "pre task app-migrate")
	}
	return calls
}

func TestTheChartTakesTheReleasedValues(t *testing.T) {
	h.Need(t, "helm")
	for _, commit := range releasedCommits(t) {
		released, err := os.ReadFile(lab.Repo("testdata", commit, "values.yaml"))
		h.Check(t, err)
		// This is the upgrade step that CHANGELOG.md gives.
		values := strings.Replace(string(released), "  strictPods: false\n", "", 1)
		out, err := lab.Run(t.Context(), values, "helm", "template", lab.Repo("deploy", "helm", "bookend"), "--values=-")
		h.Check(t, err)
		h.Contains(t, out, "--retention=2160h", "name: bookend-runner-default")
	}
}
