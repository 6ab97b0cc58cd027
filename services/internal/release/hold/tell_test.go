package hold_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestTheNoticeFollowsFromTheMarks(t *testing.T) {
	for marks, want := range map[string]string{
		"status=Deploying":                      "",
		"status=Held hold=x":                    "ReleaseHeld the release is held; see `bookend status deployment/web",
		"status=Deploying awaits=post":          "ReleaseUnderWay the release is done when",
		"status=Failed hold=x reason=why":       "ReleaseFailed why",
		"status=Succeeded rolled-back=a\u202eb": "ReleaseFailed a\ufffdb",
	} {
		n := hold.NoticeFor(rt.Deployment(strings.Fields(marks)...).Around.Workload, rt.Start)
		rt.Contains(t, marks, strings.TrimSpace(string(n.Reason)+" "+n.Message), want)
	}
}

func TestAFailureIsHiddenForATemplateThatIsExpectedButNotForEver(t *testing.T) {
	w := rt.New("StatefulSet", "web", "status=Failed").Around.Workload
	w.Tell(hold.NoticeFor(w, rt.Start), rt.Start)
	rt.Equal(t, "it would outlive its template", w.FailureOutlivesTemplate(), true)
	w.Tell(hold.Expecting(w, rt.Start), rt.Start)
	rt.Equal(t, "just after", hold.NoticeFor(w, rt.Start.Add(time.Second)).Reason, workload.NoticeExpected)
	rt.Equal(t, "later", hold.NoticeFor(w, rt.Start.Add(hold.ExpectedFor)).Reason, workload.NoticeFailed)
}

func TestANoticeIsWrittenOnceAndComesOffWhole(t *testing.T) {
	const progressing = `conditions: [{type: Progressing, status: "True", reason: ReplicaSetUpdated,
  lastUpdateTime: "2030-01-01T00:00:00Z"}]`
	for kind, status := range map[string]string{
		"Deployment": "observedGeneration: 7, " + progressing, "StatefulSet": "observedGeneration: 7",
		"DaemonSet": "observedGeneration: 7", "Rollout": `observedGeneration: "7", phase: Healthy, ` + progressing,
	} {
		for _, marks := range []string{"hold=x", "awaits=post", "status=Failed", "status=Failed hold=x"} {
			name := kind + " " + marks
			w := rt.New(kind, "web", strings.Fields(marks)...).
				Edit("{metadata: {generation: 7}, status: {" + status + "}}").Around.Workload
			n := hold.NoticeFor(w, rt.Start)
			rt.Equal(t, name+": at first", hold.NeedsTelling(w, n, rt.Start), true)
			w.Tell(n, rt.Start)
			rt.Equal(t, name+": afterwards", hold.NeedsTelling(w, n, rt.Start.Add(time.Hour)), false)
			rt.Equal(t, name+": Bookend knows the generation", w.Observed(), true)

			rt.Equal(t, name+": with no notice", hold.NeedsTelling(w, workload.Notice{}, rt.Start), true)
			w.Tell(workload.Notice{}, rt.Start)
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

func TestARollbackIsMarkedWhileItsTemplateServes(t *testing.T) {
	w := rt.Deployment("rollback=true", "post=smoke").Install()
	good := w.Around.Workload.Template().DeepCopy()
	w.Deploy(2).Live().Fail("smoke")
	why := rollback.Reason(w.History)
	hold.NewTemplate{PodTemplateSpec: good, RolledBack: why}.Set(w.Around.Workload)
	rt.Equal(t, "the good template", hold.ForRelease(w.Revise().Begin().View(), w.Plan()).RolledBack, why)
	rt.Equal(t, "a new one", hold.ForRelease(w.Deploy(3).View(), w.Plan()).RolledBack, "")
}

func TestHelmHearsOfTheCommandForATasksOutput(t *testing.T) {
	const logs = "`bookend logs deployment/web -n shop`"
	w := rt.Deployment().Around.Workload
	for reason, want := range map[string]bool{"pre task migrate failed: exit code 3": true, "it was aborted": false} {
		hold.Marks{Status: "Failed", Reason: reason}.Set(w.Object())
		rt.Equal(t, reason, strings.HasSuffix(hold.NoticeFor(w, rt.Start).Message, logs), want)
	}
	warnings := func(manager string, marks hold.Marks) string {
		return strings.Join(hold.HelmWarnings(hold.Request{Next: w, FieldManager: manager}, marks), "")
	}
	rt.Contains(t, "Helm's warning", warnings("helm", hold.Marks{Hold: "x"}), logs)
	rt.Equal(t, "others", warnings("kubectl", hold.Marks{Hold: "x"})+warnings("helm", hold.Marks{}), "")
}
