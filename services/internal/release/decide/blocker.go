package decide

import (
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// A blocker is something outside a release that has to be over before its pre tasks start, and before it passes.

func blocked(s *v1alpha1.ReleaseStatus) bool { return s.Blocker != v1alpha1.Blocker{} }

func (d observer) observeBlocker(b *pb.Blocker) {
	was, now := d.Blocker, blockerFromProto(b)
	if d.PassedAt != nil || was == now {
		return
	}
	d.Blocker = now
	if was.Reason != now.Reason {
		d.Progress.Since = d.stamp()
	}
	failedOnIt := d.State == v1alpha1.StateFailed && d.Reason == was.Reason
	if eased := !blocked(d.ReleaseStatus) || was.Failed && !now.Failed; failedOnIt && eased {
		d.recover("what it failed on goes on")
	}
}

// AwaitedAttempt returns an attempt of the release that its successor has to wait for, or nil.
func AwaitedAttempt(rel *v1alpha1.Release) *v1alpha1.TaskStatus {
	for _, a := range attempts(rel, &rel.Status) {
		if a.State.Active() && (waitedFor(a.TaskStatus) || isManual(a.TaskStatus) && !a.dismissed) {
			return a.TaskStatus
		}
	}
	return nil
}

// UnmetPolicy returns an enforced pre task that the release waits for or failed on, or nil.
func UnmetPolicy(s *v1alpha1.ReleaseStatus) *v1alpha1.TaskStatus {
	for i := range s.Tasks {
		t := &s.Tasks[i]
		if unmet := !over(s, t) || failsRelease(t); isPolicy(t) && waitedFor(t) && unmet && s.PassedAt == nil {
			return t
		}
	}
	return nil
}

func isPolicy(t *v1alpha1.TaskStatus) bool { return t.Enforced && t.Phase == v1alpha1.PhasePre }
