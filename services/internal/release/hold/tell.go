package hold

import (
	"cmp"
	"fmt"
	"regexp"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// ExpectedFor is how long a failure stays hidden for a new template that then does not come.
const ExpectedFor = 10 * time.Second

// NoticeFor returns what the workload's status should tell deploy tools. This is promise 8.
// It follows from the marks alone, because those change in the same write as the template.
func NoticeFor(w workload.Workload, now time.Time) workload.Notice {
	marks := MarksOf(w.Object())
	see := "; see " + command("status", w)
	n := workload.Notice{Held: marks.Hold != ""}
	switch told := w.Told(); {
	case marks.ShowFailure() && told.Reason == workload.NoticeExpected && now.Sub(told.Since.Time) < ExpectedFor:
		return Expecting(w, told.Since.Time)
	case marks.ShowFailure():
		n.Reason, n.Message = workload.NoticeFailed, text.Line(cmp.Or(marks.Reason, marks.RolledBack))
		if failedTask.MatchString(n.Message) {
			n.Message += "; see " + command("logs", w)
		}
	case n.Held:
		n.Reason, n.Message = workload.NoticeHeld, "the release is held"+see
	case marks.Awaits != "":
		n.Reason, n.Message = workload.NoticeUnderWay, "the release is done when its post tasks have passed"+see
	}
	return n
}

// failedTask matches the reason for a failure that lies with a task, of the workload or of its app.
var failedTask = regexp.MustCompile(` task \S+ failed: `)

func command(verb string, w workload.Workload) string {
	return fmt.Sprintf("`bookend %s %s -n %s`", verb, workload.KeyOf(w), w.Object().GetNamespace())
}

// HelmWarnings returns what admission tells the writer of a new template that gets these marks. Helm 3 shows no reason
// when its wait ends, but it prints warnings. Other tools are spared them.
func HelmWarnings(r Request, marks Marks) []string {
	if r.FieldManager != "helm" || marks.Hold == "" && marks.Awaits == "" {
		return nil
	}
	return []string{"Bookend runs tasks for this change; for their output, run " + command("logs", r.Next)}
}

// ShowFailure reports whether the template that was last asked for has failed.
func (m Marks) ShowFailure() bool {
	return m.Status == string(v1alpha1.StateFailed) || m.RolledBack != ""
}

// Expecting returns the notice of a failed workload that is about to get a new template.
func Expecting(w workload.Workload, since time.Time) workload.Notice {
	return workload.Notice{
		Reason: workload.NoticeExpected, Message: "a new template is being stored", Held: MarksOf(w.Object()).Hold != "",
		Since: metav1.NewTime(since.Truncate(time.Second)),
	}
}

// NeedsTelling reports whether the workload's status has yet to be given this notice.
func NeedsTelling(w workload.Workload, n workload.Notice, now time.Time) bool {
	if n.Reason == "" {
		return w.Told().Reason != ""
	}
	told := w.Copy()
	told.Tell(n, now)
	return !equality.Semantic.DeepEqual(told.Object(), w.Object())
}
