package decide

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

// skipLasts is how long a skip waits for the release of the template that it brings back.
const skipLasts = time.Hour

// checksum matches the path of a pod annotation by which a chart restarts its pods for a new ConfigMap or Secret.
var checksum = regexp.MustCompile(`(?i)^metadata\.annotations\[.*(checksum|hash)`)

// Good reports whether a rollback may return to the release: it has succeeded, and its pods have come up.
func Good(rel *v1alpha1.Release) bool {
	return rel.Status.State == v1alpha1.StateSucceeded && !rel.Status.NoPodRan
}

// revert orders the return of a failed release to the last good template, if the workload asks for that.
func (d machine) revert() {
	hasGoodRevision := d.GoodPodHash != "" && d.GoodPodHash != d.PodHash
	// A template that has succeeded before is never rolled back, so that rollbacks cannot go round in a circle.
	hasSucceeded := slices.Contains(d.Causes, v1alpha1.CauseRollback) && len(d.UnverifiedCauses) == 0
	if !d.asksForRollback() || !hasGoodRevision || hasSucceeded || d.Order != "" {
		return
	}
	others := slices.DeleteFunc(slices.Clone(d.Changed), checksum.MatchString)
	changesConfig := len(others) < len(d.Changed)
	switch {
	case changesConfig && len(others) == 0 && len(d.UnverifiedCauses) == 0:
		// New pods would read the failed configuration, and the revert that brings the good one would then replace none.
		d.warnOnce("it is not rolled back: only a checksum changed, so revert the ConfigMap or Secret with your deploy tool")
	case d.NoPodRan || d.Progress.Replicas == 0:
		d.warnOnce("it is not rolled back: it has no pods")
	case d.mayGoBack("rolled back"):
		d.Order, d.Reverted = v1alpha1.OrderRevert, true
		if changesConfig {
			d.warnOnce("its ConfigMaps and Secrets are not rolled back: revert those, and then restart the workload")
		}
		if d.Reason != ReasonTaskFailed && d.Outage == "" {
			d.warnOnce("the rollback deletes its pods with their logs; an on-failure task runs in time to save those")
		}
		d.emit(subject.ReleaseReverting, &pb.Event{Message: "returning to revision " + d.GoodPodHash})
	}
}

func (d machine) asksForRollback() bool {
	postTaskFailed := d.Reason == ReasonTaskFailed && d.FailedPhase == v1alpha1.PhasePost
	podsFailed := d.Reason == ReasonCrashing || d.Reason == ReasonNotLive && !d.Progress.Paused || d.Outage != ""
	return d.Rollback && postTaskFailed || d.RollbackAlways && podsFailed
}

// mayGoBack reports whether an earlier template may come back unasked, and warns if it may not.
func (d machine) mayGoBack(how string) bool {
	if d.Irreversible != "" {
		d.warnOnce(fmt.Sprintf("it is not %s: task %s is irreversible", how, d.Irreversible))
	}
	return d.Irreversible == ""
}

// giveUpRollback is for a good template that is gone.
func (d observer) giveUpRollback() {
	if d.Order == v1alpha1.OrderRevert {
		d.warnOnce("it is not rolled back: revision " + d.GoodPodHash + " is gone; raise revisionHistoryLimit")
		d.Order, d.Reverted, d.GoodPodHash = "", false, ""
	}
}

// RolledBackOf describes a release that was rolled back, for the one that serves in its place.
func RolledBackOf(rel *v1alpha1.Release) *pb.RolledBack {
	s := &rel.Status
	var images []string
	for _, i := range rel.Spec.Template.Images {
		images = append(images, i.Image)
	}
	// Its pods are gone by then, so a command to look at one would fail.
	why, _, _ := strings.Cut(strings.TrimPrefix(s.Message, withOutage(s, "")), "; see `kubectl ")
	r := &pb.RolledBack{Release: rel.Name, Message: fmt.Sprintf("release #%d (%s) was rolled back: %s",
		rel.Spec.Number, strings.Join(images, ", "), why)}
	if at := slices.IndexFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool { return failsRelease(&t) }); at >= 0 {
		r.Task, r.Enforced = s.Tasks[at].Name, s.Tasks[at].Enforced
	}
	return r
}

// replacesFailure reports whether a retry or a skip is meant for the release that was rolled back.
// It is, unless this release has failed itself or has yet to pass.
func (d arbiter) replacesFailure() bool {
	return d.RolledBack.Shown() != "" && d.State != v1alpha1.StateFailed && d.PassedAt != nil
}

// meansRolledBack reports whether a person who has said nothing of it means the release that was rolled back.
func (d arbiter) meansRolledBack(a *pb.Action) bool {
	skipsFailure := a.GetType() == string(v1alpha1.ActionSkip) && a.GetNextUntil() == nil && len(d.meantBySkip(a)) == 0 &&
		cmp.Or(a.GetTask(), d.RolledBack.Task) == d.RolledBack.Task && (!a.GetPolicy() || d.RolledBack.Enforced)
	return d.replacesFailure() && (a.GetType() == string(v1alpha1.ActionRetry) || skipsFailure)
}

// considerRestore brings back the template that was rolled back. With a skip, its failed task does not run again.
func (d arbiter) considerRestore(a *pb.Action) (effect, error) {
	failed, skips := d.RolledBack, a.GetType() == string(v1alpha1.ActionSkip)
	if failed.Release == "" {
		return effect{}, errors.New("no release that was rolled back can be brought back")
	}
	if skips && failed.Task == "" {
		return effect{}, errors.New("the release that was rolled back failed on no task, so retry it")
	}
	if skips && cmp.Or(a.GetTask(), failed.Task) != failed.Task {
		return effect{}, fmt.Errorf("the release that was rolled back failed on task %s, not %s", failed.Task, a.GetTask())
	}
	task := &v1alpha1.TaskStatus{TaskPlan: v1alpha1.TaskPlan{Name: failed.Task, Enforced: failed.Enforced}}
	if err := mayPassOver(a, []attempt{{TaskStatus: task}}); skips && err != nil {
		return effect{}, err
	}
	return effect{carryOut: func() {
		d.Order = v1alpha1.OrderRestore
		if skips {
			next := actionFromProto(a)
			next.Task, next.NextUntil = failed.Task, new(metav1.Unix(d.now.Add(skipLasts).Unix(), 0))
			d.NextSkips = append(d.NextSkips, next)
		}
	}}, nil
}

func (d arbiter) considerDismissal() (effect, error) {
	switch {
	case d.RolledBack.Shown() == "":
		return effect{}, errors.New("the workload shows no failure of a release that was rolled back")
	case d.Order != "" && d.Order != v1alpha1.OrderDismiss:
		return effect{}, errors.New("the workload is about to get another template, or to be aborted")
	}
	return effect{carryOut: func() { d.Order = v1alpha1.OrderDismiss }}, nil
}

func (d observer) observeRollback(failed *pb.RolledBack) {
	if d.Order != v1alpha1.OrderRestore {
		d.RolledBack = rolledBackFromProto(failed)
	}
	if d.Order == v1alpha1.OrderDismiss && d.RolledBack.Shown() == "" {
		d.Order = ""
	}
}
