package hold_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestTheOverrideFollowsFromTheAnnotations(t *testing.T) {
	for annotations, want := range map[string]string{
		"status=Deploying":                 "",
		"status=Held hold=x":               "ReleaseHeld the release is held; see `bookend status deployment/web",
		"status=Deploying awaits=post":     "ReleaseUnderWay the release is done when",
		"status=Failed hold=x reason=why":  "ReleaseFailed why",
		"status=Succeeded rolled-back=why": "",
		"rolled-back=why reason=a\u202eb":  "ReleaseFailed a\ufffdb",
	} {
		n := hold.OverrideFor(rt.Deployment(strings.Fields(annotations)...).Around.Workload, rt.Start)
		rt.Contains(t, annotations, strings.TrimSpace(string(n.Reason)+" "+n.Message), want)
	}
}

func TestAFailureIsHiddenForATemplateThatIsExpectedButNotForEver(t *testing.T) {
	w := rt.New("StatefulSet", "web", "status=Failed").Around.Workload
	w.OverrideStatus(hold.OverrideFor(w, rt.Start), rt.Start)
	rt.Equal(t, "it would outlive its template", w.StatusOverride().HidesGeneration, true)
	w.OverrideStatus(hold.Expecting(w, rt.Start), rt.Start)
	rt.Equal(t, "just after", hold.OverrideFor(w, rt.Start.Add(time.Second)).Reason, workload.OverrideExpected)
	rt.Equal(t, "later", hold.OverrideFor(w, rt.Start.Add(hold.ExpectedFor)).Reason, workload.OverrideFailed)
}

func TestAnOverrideIsWrittenOnceAndComesOffWhole(t *testing.T) {
	const progressing = `conditions: [{type: Progressing, status: "True", reason: ReplicaSetUpdated,
  lastUpdateTime: "2030-01-01T00:00:00Z"}]`
	for kind, status := range map[string]string{
		"Deployment": "observedGeneration: 7, " + progressing, "StatefulSet": "observedGeneration: 7",
		"DaemonSet": "observedGeneration: 7", "Rollout": `observedGeneration: "7", phase: Healthy, ` + progressing,
	} {
		for _, annotations := range []string{"hold=x", "awaits=post", "status=Failed", "status=Failed hold=x"} {
			name := kind + " " + annotations
			w := rt.New(kind, "web", strings.Fields(annotations)...).
				Edit("{metadata: {generation: 7}, status: {" + status + "}}").Around.Workload
			n := hold.OverrideFor(w, rt.Start)
			rt.Equal(t, name+": at first", hold.NeedsOverride(w, n, rt.Start), true)
			w.OverrideStatus(n, rt.Start)
			rt.Equal(t, name+": afterwards", hold.NeedsOverride(w, n, rt.Start.Add(time.Hour)), false)
			rt.Equal(t, name+": Bookend knows the generation", w.Observed(), true)

			rt.Equal(t, name+": with no override", hold.NeedsOverride(w, workload.StatusOverride{}, rt.Start), true)
			w.OverrideStatus(workload.StatusOverride{}, rt.Start)
			text, _ := json.Marshal(w.Object())
			_, after, _ := strings.Cut(string(text), `"observedGeneration":`)
			rt.Equal(t, name+": the generation", strings.Trim(after[:3], `,"`)[:1], "7")
			for _, left := range []string{"Bookend", "Stalled", "Exceeded", "Degraded", "2200"} {
				rt.Equal(t, name+": it has "+left, strings.Contains(string(text), left), false)
			}
		}
	}
}

func TestDoneAfterPostIsMarkedUntilTheReleaseEnds(t *testing.T) {
	w := rt.Deployment("done-after=post", "post=smoke").Install().Image(2)
	rt.Equal(t, "with the template", hold.ForNewTemplate(w.View(), w.Plan()).Awaits, "post")
	rt.Equal(t, "while it is tested", hold.ForRelease(w.Deploy(2).Live().View(), w.Plan()).Awaits, "post")
	rt.Equal(t, "afterwards", hold.ForRelease(w.Pass("smoke").View(), w.Plan()).Awaits, "")
	rt.Equal(t, "a restart, which has no post task", hold.ForRelease(w.Restart().View(), w.Plan()).Awaits, "")
}

func TestARollbackShowsInTheStatusOnlyIfAToolMayBeWaiting(t *testing.T) {
	stall := func(w *rt.Workload) *rt.Workload { return w.Wait(time.Hour) }
	smoke := func(w *rt.Workload) *rt.Workload { return w.Live().Fail("smoke") }
	for name, c := range map[string]struct {
		setting string
		fail    func(*rt.Workload) *rt.Workload
		shows   bool
	}{
		"the tool was done":          {"done-after=pods", smoke, false},
		"it waits for the post task": {"done-after=post", smoke, true},
		"the pods never came up":     {"done-after=pods", stall, true},
	} {
		w := rt.Deployment("rollback=always", "post=smoke", c.setting).Install()
		good := w.Around.Workload.Template().DeepCopy()
		hold.RollbackTo(good, c.fail(w.Deploy(2)).History, w.Plan()).Set(w.Around.Workload)
		got := hold.ForRelease(w.Revise().Begin().View(), w.Plan())
		rt.Contains(t, name, got.RolledBack, "release #2 (app:2) was rolled back")
		rt.Equal(t, name, got.ShowFailure(), c.shows)
		rt.Equal(t, name+", once it is dismissed", got.WithoutRollback(),
			hold.Annotations{Status: got.Status, Awaits: got.Awaits})
		rt.Equal(t, name+", with a new template", hold.ForRelease(w.Deploy(3).View(), w.Plan()).RolledBack, "")
	}
}

func TestATemplateThatHasNoCopyYetIsKeptByAPin(t *testing.T) {
	w := rt.Deployment("rollback=true").Install()
	rt.Equal(t, "released before rollback was asked for", hold.ForNewTemplate(w.Image(2).View(), w.Plan()).Status, "Held")
	rt.Equal(t, "released after", hold.ForNewTemplate(w.Deploy(2).Live().Image(3).View(), w.Plan()).Status, "Deploying")
}

func TestHelmHearsOfTheCommandForATasksOutput(t *testing.T) {
	const logs = "`bookend logs deployment/web -n shop`"
	for failed, want := range map[*rt.Workload]bool{
		rt.Deployment("pre=migrate").Deploy(1).Fail("migrate"): true, rt.Deployment().Deploy(1).Wait(time.Hour): false,
	} {
		reason := hold.ForRelease(failed.View(), failed.Plan()).Reason
		rt.Equal(t, reason, strings.Contains(reason, logs), want)
	}
	w := rt.Deployment().Around.Workload
	warnings := func(manager string, annotations hold.Annotations) string {
		return strings.Join(hold.HelmWarnings(hold.Request{Next: w, FieldManager: manager}, annotations), "")
	}
	rt.Contains(t, "Helm's warning", warnings("helm", hold.Annotations{Hold: "x"}), logs)
	rt.Equal(t, "others", warnings("kubectl", hold.Annotations{Hold: "x"})+warnings("helm", hold.Annotations{}), "")
}

func TestTheFailureOfARollbackItselfEndsWithItsRetry(t *testing.T) {
	for setting, want := range map[string]string{"done-after=pods": "", "done-after=post": "release #2 (app:2)"} {
		w := rt.Deployment("rollback=always", "post=smoke", setting).Install()
		good := w.Around.Workload.Template().DeepCopy()
		hold.RollbackTo(good, w.Deploy(2).Live().Fail("smoke").History, w.Plan()).Set(w.Around.Workload)
		annotations := hold.ForRelease(w.Revise().Begin().View(), w.Plan())
		annotations.Status, annotations.Reason = "Failed", "the old pods did not come back in time"
		annotations.Set(w.Around.Workload.Object())
		about, _, _ := strings.Cut(hold.ForRelease(w.View(), w.Plan()).Reason, " was rolled back")
		rt.Equal(t, setting, about, want)
	}
}

func TestAnOperatorSeesTheRevisionThatPassedAndTheGenerationThatIsObserved(t *testing.T) {
	const operated = `{metadata: {ownerReferences: [{name: db, controller: true}]},
  spec: {updateStrategy: {type: OnDelete}}}`
	for edit, want := range map[string]string{
		operated: "h1 7", "{spec: {updateStrategy: {type: OnDelete}}}": "h1 0", "{}": "h2 0",
	} {
		w := rt.New("StatefulSet", "db", "hold=x", "passed=h1 h0").
			Edit("{status: {observedGeneration: 7, updateRevision: h2}}").Edit(edit).Around.Workload
		w.OverrideStatus(hold.OverrideFor(w, rt.Start), rt.Start)
		status := w.Object().(*appsv1.StatefulSet).Status
		rt.Equal(t, edit, fmt.Sprint(status.UpdateRevision, " ", status.ObservedGeneration), want)
	}
}

func TestAControllerLagsIfItHasWorkLeft(t *testing.T) {
	const ready = "{status: {replicas: 1, updatedReplicas: 1, availableReplicas: 1}}"
	held := func() *rt.Workload { return rt.New("StatefulSet", "db", "pre=migrate", "hold=x").Install().Deploy(2) }
	for name, c := range map[string]struct {
		*rt.Workload
		want bool
	}{
		"held, with its pod":          {held().ReadyPod("db-0", "h1"), false},
		"held, with its pod refused":  {held(), true},
		"a first install":             {rt.Deployment("pre=migrate", "hold=x").Deploy(1), false},
		"a generation it has not had": {rt.Deployment().Deploy(1).Edit("{metadata: {generation: 2}}"), true},
		"a ready pod that is counted": {rt.Deployment().Deploy(1).ReadyPod("web", "h1").Edit(ready), false},
		"one that is not":             {rt.Deployment().Deploy(1).ReadyPod("web", "h1"), true},
		"Argo":                        {rt.Canary().Deploy(1).ReadyPod("web", "h1"), false},
	} {
		rt.Equal(t, name, hold.ControllerLags(c.View()), c.want)
	}
}
