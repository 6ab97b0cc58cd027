package simulator

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

var removeGuards = flag.Bool("remove-guards", false, "build the rules without each guard, and expect a broken promise")

// guard is a piece of a rule in a file under release/, and what stands there once it is taken out.
type guard struct{ name, file, with, without string }

var guards = []guard{
	{"unknown is no pass", "decide/attempts.go", "case a.Outcome == event.Succeeded:", "case a.Outcome != event.Failed:"},
	{"the apply is waited for", "decide/apply.go", `s.Apply.SettlesBy != nil && s.Ended == ""`, "false"},
	{"and a Task that is behind", "plan/apply.go", "found && t.InApply &&", "found && false &&"},
	{"a changed task runs again", "decide/redefine.go", "isOutdated := followsDefinition(t)", "isOutdated := false"},
	{"also after the pass", "decide/redefine.go", "return sameApply && isWork", "return false && sameApply && isWork"},
	{"a failed task waits for a person", "decide/observe.go", "(cameUp || gotRevision)",
		"(cameUp || gotRevision || d.Reason == ReasonTaskFailed && d.now.Unix() > d.FinishedAt.Unix())"},
	{"zero replicas earn nothing", "decide/observe.go", " && !d.lacksPod()", ""},
	{"a step forward migrates", "decide/lineage.go", "if stepsBack || predatesLine", "if stepsBack && predatesLine"},
	{"and is held", "decide/lineage.go", "return replaced &&", "return false && replaced &&"},
	{"a gate stays until the pass", "hold/gates.go", "case admitted && mayStartNow", "case mayStartNow"},
	{"a hold pins the strategy", "hold/pin.go", `if annotations.Hold != "" {`, "if false {"},
	{"a held ReplicaSet is refilled", "hold/serving.go", "fallback.Scalable && missing > 0", "false"},
	{"a reverted one stays empty", "hold/serving.go", "if !mayRun && annotations", "if false && annotations"},
	{"a lost pod gets a stand-in", "hold/fallback.go", "held && !fallback.Scalable &&", "false &&"},
	{"one migration at a time", "decide/advance.go", " || awaitedInheritance(s) != nil", ""},
	{"one across a deletion", "blocker.go", "if uid != owner {", "if false {"},
	{"no migration on a rollback", "decide/begin.go", "b.GetSameTemplate(); same != nil", "b.GetSameTemplate(); false"},
	{"a lost stream reruns nothing", "decide/attempts.go", "if a.Executor == v1alpha1.ExecutorJob {", "if true {"},
	{"every change is kept", "decide/decide.go", "case !d.changed():", "case true:"},
	{"post tasks wait for the pods", "decide/advance.go", "!d.runPauses() || !d.live", "!d.runPauses()"},
	{"and for the old pods to end", "lifecycle/observe.go", "if !until.IsZero() {", "if false {"},
	{"and for a deleted workload's", "lifecycle/observe.go", "uncollected = false,", "uncollected = o.GetLive(),"},
	{"a rollback stays", "rollback/barred.go", "case s.Reverted && bringsChange(s):", "case false:"},
	{"irreversible means it", "decide/rollback.go", `return d.Irreversible == ""`, "return true"},
	{"tools wait for a hold", "hold/status.go", "case override.Held:", "case false:"},
	{"tools hear of a failure", "hold/status.go", "case annotations.ShowFailure():", "case false:"},
	{"tools wait for post tasks", "hold/status.go", `case annotations.Awaits != "":`, "case false:"},
	{"policy comes first", "decide/schedule.go", "return listed || waitedFor(other)", "return listed"},
	{"policy comes before the app", "app/observe.go", "case task == nil:", "case true:"},
	{"only skip-enforced skips policy", "decide/skips.go", ">= 0 && !a.GetEnforced()", ">= 0 && false"},
	{"a skip spares what is beside a failure", "decide/steps.go", "if len(failed) > 0 || d.State.Finished() {",
		"if false {"},
	{"an action is for the steps that were seen", "decide/actions.go", "	e, err := d.consider(a)\n",
		"	a.Steps = nil\n	e, err := d.consider(a)\n	a.Steps = d.stepsOf(e)\n"},
	{"a task never runs beside itself", "plan/prepare.go", ", decide.TwinWait(due))", ")"},
	{"a skipped task keeps its lock", "decide/task_waits.go", "d.dismissed = append(d.dismissed, kept)", ""},
	{"a window closes again", "decide/task_waits.go", "return t.ValidUntil != nil &&", "return false &&"},
	{"one person counts once", "decide/approvals.go", "case slices.Contains(t.ApprovedBy, actor):", "case false:"},
	{"a parameter is waited for", "plan/prepare.go", `case unfit != "":`, `case unfit == "never":`},
	{"an app's release is for its members", "app/observe.go", `v.outdatedBy(s); name != ""`, `v.outdatedBy(s); false`},
	{"no member gets ahead", "app/copies.go", `image != "" && w.awaitsApp()`, "false"},
	{"another member runs no migration", "app/reuse.go", "at >= 0 && v.isUnchanged(migrations[at])", "false"},
	{"tools wait for the app", "app/gate.go", "return isOpen &&", "return false && isOpen &&"},
	{"mid waits for the old pods", "decide/outage.go", "v1alpha1.OutageStopping && o.GetStopped()",
		"v1alpha1.OutageStopping"},
	{"and none comes back meanwhile", "history.go", "if h.InOutage() {", "if false {"},
	{"an earlier Job does not count", "await/jobs.go", "return isForeign || isOld ||",
		"return (isForeign || isOld) && false ||"},
}

// Without the flag, this only checks that each guard is still where the list says.
func TestEveryGuardIsNeeded(t *testing.T) {
	for _, g := range guards {
		t.Run(g.name, func(t *testing.T) {
			path, err := filepath.Abs(filepath.Join("..", "release", g.file))
			source, readErr := os.ReadFile(filepath.Clean(path))
			if count := bytes.Count(source, []byte(g.with)); count != 1 {
				t.Fatalf("%s has %q %d times: %v", g.file, g.with, count, errors.Join(err, readErr))
			}
			if !*removeGuards {
				return
			}
			out := simulateWith(t, path, bytes.Replace(source, []byte(g.with), []byte(g.without), 1))
			broken := regexp.MustCompile(`(promise \d: [^:]*).*\n.*(SEED=\d+)`).FindSubmatch(out)
			if broken == nil {
				t.Fatalf("no promise is broken without it:\n%s", out)
			}
			t.Logf("%s breaks %s", broken[2], broken[1])
		})
	}
}

// simulateWith runs the simulator's test as if the file had this source, and returns its output.
func simulateWith(t *testing.T, path string, source []byte) []byte {
	t.Helper()
	dir := t.TempDir()
	changed, overlay := filepath.Join(dir, "changed.go"), filepath.Join(dir, "overlay.json")
	replace, err := json.Marshal(struct{ Replace map[string]string }{map[string]string{path: changed}})
	//nolint:gosec // The paths are the test's own.
	if err = errors.Join(err, os.WriteFile(changed, source, 0o600), os.WriteFile(overlay, replace, 0o600)); err != nil {
		t.Fatal(err)
	}
	// Without a guard the watcher may write in a loop, and such a story takes many minutes to shrink.
	//nolint:gosec // The path is the test's own.
	cmd := exec.CommandContext(t.Context(), "go", "test", "-overlay", overlay, "-vet=off", "-run=Promises", ".",
		"-seeds=2000", "-shrink=false")
	// It is meant to fail, and its output says how.
	out, _ := cmd.CombinedOutput()
	return out
}
