package reconcile

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/inventory"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// earlyPinGrace is how long a Rollout stays pinned for a workloadRef change that admission saw and that never came.
const earlyPinGrace = 10 * time.Second

// enforce makes the workload and its pods match the stored decisions.
func (p *pass) enforce(ctx context.Context) error {
	err := p.liftGates(ctx)
	// With another template, what admission set is for a release that has yet to begin.
	head := p.history.Head()
	if !p.current || p.memo.patched != "" || head.Status.State == "" {
		return err
	}
	if marks, differ := p.wantedMarks(head); !differ {
		p.memo.staleMark = time.Time{}
	} else if !p.markCanWait(marks) {
		return errors.Join(err, p.mark(ctx, marks))
	}
	if head.Status.Order == v1alpha1.OrderRevert {
		return errors.Join(err, p.revert(ctx, head))
	}
	if r, ok := p.workload.(*argo.Rollout); ok {
		return errors.Join(err, r.Steer(ctx, p.Client, &head.Status, p.history.Admits))
	}
	return err
}

func (p *pass) mark(ctx context.Context, marks hold.Marks) error {
	if err := hold.Mark(ctx, p.Client, p.workload, marks); err != nil {
		return err
	}
	p.memo.patched, p.memo.staleMark = p.workload.Object().GetResourceVersion(), time.Time{}
	return nil
}

// markCanWait puts off good news that changes no hold. Each patch of a Deployment costs its controller several writes.
func (p *pass) markCanWait(want hold.Marks) bool {
	have := hold.MarksOf(p.workload.Object())
	// With a Rollout's template spelt anew, only the annotation tells `bookend wait` and apps that no release is to come.
	if workload.Digest(p.workload.Template()) != p.history.Head().Spec.Template.Digest {
		return false
	}
	if have != (hold.Marks{Status: string(v1alpha1.StateHeld)}) && have != (hold.Marks{Status: string(v1alpha1.StateDeploying)}) ||
		want != (hold.Marks{Status: string(v1alpha1.StateDeploying)}) && want != (hold.Marks{Status: string(v1alpha1.StateSucceeded)}) {
		return false
	}
	if p.memo.staleMark.IsZero() {
		p.memo.staleMark = time.Now()
	}
	return p.putOff(p.memo.staleMark, 0)
}

func (p *pass) wantedMarks(head *v1alpha1.Release) (hold.Marks, bool) {
	have, s := hold.MarksOf(p.workload.Object()), &head.Status
	if head.Spec.Adopted && have == (hold.Marks{}) || p.pinnedEarly(have) {
		return have, false
	}
	want := hold.Marks{Status: string(v1alpha1.StateDeploying), Strategy: have.Strategy}
	if decide.Holding(s) && (have.Hold != "" || waitsForTasks(s)) {
		want.Status = string(v1alpha1.StateHeld)
		// Admission pins first. This catches a task that came later, or a change that got past it.
		if have.Hold != "" || slices.ContainsFunc(p.pods, func(pod inventory.Pod) bool { return p.history.Admits(pod.Hash) }) {
			want.Hold = workload.Digest(p.workload.Template())
		}
	}
	switch s.State {
	case v1alpha1.StateSucceeded:
		want.Status = string(s.State)
	case v1alpha1.StateFailed:
		want.Status, want.Reason = string(s.State), s.Message
	}
	return want, want != have || want.Hold == "" && have.Pinned()
}

func waitsForTasks(s *v1alpha1.ReleaseStatus) bool {
	return s.State == v1alpha1.StateFailed || len(s.Inherited) > 0 || slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		return t.Phase == v1alpha1.PhasePre && t.Mode != v1alpha1.NonBlocking
	})
}

func (p *pass) pinnedEarly(have hold.Marks) bool {
	r, ok := p.workload.(*argo.Rollout)
	if !ok || r.Spec.WorkloadRef == nil || have.Hold == "" || have.Hold == workload.Digest(r.Template()) {
		p.memo.earlyPin = time.Time{}
		return false
	}
	if p.memo.earlyPin.IsZero() {
		p.memo.earlyPin = time.Now()
	}
	until := p.memo.earlyPin.Add(earlyPinGrace)
	if time.Now().After(until) {
		return false
	}
	p.wakeAt(until)
	return true
}
