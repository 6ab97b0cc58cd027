package hold

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// ExpectedFor is how long a failure stays hidden for a new template that then does not come. Admission hides a failure
// just before it lets a new template in, so that no tool blames the old failure on that template.
const ExpectedFor = 10 * time.Second

// OverrideFor returns what the workload's status should tell deploy tools, so that none calls a held or failed release
// done. It depends only on the annotations, because those change in the same write as the template.
func OverrideFor(w workload.Workload, now time.Time) workload.StatusOverride {
	annotations := AnnotationsOf(w.Object())
	see := "; see " + command("status", workload.KeyOf(w))
	override := overrideOfHold(annotations)
	switch shown := w.StatusOverride(); {
	case annotations.ShowFailure() && shown.Reason == workload.OverrideExpected && now.Sub(shown.Since.Time) < ExpectedFor:
		return Expecting(w, shown.Since.Time)
	case annotations.ShowFailure():
		override.Reason, override.Message = workload.OverrideFailed, text.Line(annotations.Reason)
	case override.Held:
		override.Reason, override.Message = workload.OverrideHeld, "the release is held"+see
	case annotations.Awaits != "":
		override.Reason = workload.OverrideUnderWay
		override.Message = "the release is done when its tasks have passed" + see
	}
	return override
}

// withLogsHint adds the command that shows the output, if the release has failed on a task of its own or of its app.
func withLogsHint(message string, failed *v1alpha1.Release) string {
	if reason := failed.Status.Reason; reason != decide.ReasonTaskFailed && reason != decide.ReasonAppFailed {
		return message
	}
	return message + "; see " + command("logs", release.KeyOf(failed)) + ", and to run it again, `bookend retry`"
}

func command(verb string, key workload.Key) string {
	return fmt.Sprintf("`bookend %s %s -n %s`", verb, key, key.Namespace)
}

// HelmWarnings tells Helm's user where to find the tasks' output. Helm 3 gives no reason when its wait times out, but
// it prints admission's warnings. Other tools get no such warning.
func HelmWarnings(r Request, annotations Annotations) []string {
	if r.FieldManager != "helm" || annotations.Hold == "" && annotations.Awaits == "" {
		return nil
	}
	return []string{"Bookend may run tasks for this change; for their output, run " +
		command("logs", workload.KeyOf(r.Next))}
}

// RetryWarnings is for a request that leaves the template as it is. Its user may expect the failed task to run again.
func RetryWarnings(r Request, annotations Annotations) []string {
	isApply := r.FieldManager == "helm" || r.FieldManager == "kubectl" || r.FieldManager == "kubectl-client-side-apply"
	if !isApply || annotations.Status != string(v1alpha1.StateFailed) {
		return nil
	}
	return []string{"this template is unchanged and shows a failure; to try it again, run " +
		command("retry", workload.KeyOf(r.Next))}
}

// ShowFailure reports whether deploy tools are to be told of a failure.
func (m Annotations) ShowFailure() bool {
	return m.Status == string(v1alpha1.StateFailed) || m.Reason != ""
}

// Expecting returns the override of a failed workload that is about to get a new template.
func Expecting(w workload.Workload, since time.Time) workload.StatusOverride {
	override := overrideOfHold(AnnotationsOf(w.Object()))
	override.Reason, override.Message = workload.OverrideExpected, "a new template is being stored"
	override.Since = metav1.NewTime(since.Truncate(time.Second))
	return override
}

func overrideOfHold(annotations Annotations) workload.StatusOverride {
	fallback, _, _ := strings.Cut(annotations.Passed, " ")
	return workload.StatusOverride{Held: annotations.Hold != "", Revision: fallback}
}

// ControllerLags reports whether the controller has work left that it may have given up on. While no watcher answers,
// the API server refuses its status and its pods, and it then waits longer after each try, for up to 17 minutes.
// Argo never waits for more than seconds.
func ControllerLags(v release.View) bool {
	if _, isArgos := v.Workload.(workload.Progressive); isArgos {
		return false
	}
	var ready, ungated int32
	podHash, replicas := v.PodHash(), v.Workload.Replicas()
	for _, pod := range v.Pods {
		if pod.Hash == podHash && pod.Ready() {
			ready++
		}
		if !Gated(pod.Pod) {
			ungated++
		}
	}
	_, heals := Fallback(v)
	return !v.Workload.Observed() || heals && ungated < replicas || ready >= replicas && !v.Progress().GetLive()
}

// NeedsOverride reports whether the workload's status has yet to be given this override.
func NeedsOverride(w workload.Workload, override workload.StatusOverride, now time.Time) bool {
	if override.Reason == "" {
		return w.StatusOverride().Reason != ""
	}
	if override.Reason != workload.OverrideExpected {
		override.Since = w.StatusOverride().Since
	}
	next := w.Copy()
	next.OverrideStatus(override, now)
	return !equality.Semantic.DeepEqual(next.Object(), w.Object())
}
