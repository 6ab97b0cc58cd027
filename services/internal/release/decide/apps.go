package decide

import (
	"cmp"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

// An app has its own Release. It is live when the release of every member has succeeded.

// ReasonReused marks a task of an app whose last pass still counts.
const ReasonReused = "Reused"

func isApp(s *v1alpha1.ReleaseStatus) bool { return len(s.Members) > 0 }

func (d planner) beginApp(b *pb.Begin) {
	for _, m := range b.GetMembers() {
		d.emit(subject.AppJoined, &pb.Event{Member: m, Message: m.GetWorkload()})
	}
	for i := range d.Tasks {
		if t := &d.Tasks[i]; t.Phase.Holds() && t.State == v1alpha1.TaskPending && slices.Contains(b.GetReused(), t.Name) {
			d.waive(t, ReasonReused, "nothing has changed that it would run for")
		}
	}
}

func (d planner) join(m *pb.Member) {
	if isApp(d.ReleaseStatus) && d.Ended == "" && !HasMember(d.ReleaseStatus, m.GetRelease()) {
		d.addMember(m)
		d.emit(subject.AppJoined, &pb.Event{Member: m, Message: m.GetWorkload()})
	}
}

func (d planner) addMember(m *pb.Member) {
	member := MemberFromProto(m)
	// An entry that waited stays, to show that the release has lost what it was for.
	d.Members = append(slices.DeleteFunc(d.Members, func(other v1alpha1.Member) bool {
		return other.Workload == member.Workload && other.Exempt
	}), member)
	d.addDeployers(m.GetDeployers())
	d.Causes = append(d.Causes, convert[v1alpha1.Cause](m.GetCauses())...)
	slices.Sort(d.Causes)
	d.Causes = slices.Compact(d.Causes)
	d.UnverifiedCauses = append(d.UnverifiedCauses, convert[v1alpha1.Cause](m.GetUnverified())...)
	slices.Sort(d.UnverifiedCauses)
	d.UnverifiedCauses = slices.Compact(d.UnverifiedCauses)
}

// HasMember reports whether the workload's release of this name takes part in the app's.
func HasMember(app *v1alpha1.ReleaseStatus, release string) bool {
	return slices.ContainsFunc(app.Members, func(m v1alpha1.Member) bool { return m.Release == release })
}

// awaitsApp reports whether a member's release has yet to be let on by its app.
func awaitsApp(s *v1alpha1.ReleaseStatus) bool {
	return s.App != "" && s.PassedAt == nil && s.AppGate.State != v1alpha1.AppPassed
}

// appComesFirst reports whether the app's pre tasks keep a member's own from starting.
func appComesFirst(s *v1alpha1.ReleaseStatus) bool {
	return awaitsApp(s) && s.AppGate.State != v1alpha1.AppPrepared && s.AppGate.State != v1alpha1.AppStopping
}

// AwaitsApp reports whether a member's release needs an app's release to pass.
func AwaitsApp(s *v1alpha1.ReleaseStatus) bool { return s.Ended == "" && awaitsApp(s) }

func (d observer) observeApp(gate *pb.AppGate) {
	// A member waits for its app from the start, so to hear only that is no news.
	noNews := d.AppGate == v1alpha1.AppGate{} && gate.GetState() == string(v1alpha1.AppWaiting) && gate.GetMessage() == ""
	if gate == nil || noNews || !awaitsApp(d.ReleaseStatus) {
		return
	}
	was := d.AppGate.State
	d.AppGate = v1alpha1.AppGate{State: v1alpha1.AppGateState(gate.GetState()), Message: gate.GetMessage()}
	d.WithoutApp = d.WithoutApp || gate.GetAlone() || d.AppGate.State == v1alpha1.AppMissing
	d.Irreversible = cmp.Or(gate.GetIrreversible(), d.Irreversible)
	if d.AppGate.State == v1alpha1.AppPassed {
		own := len(d.Warnings)
		for _, warning := range gate.GetWarnings() {
			d.warn("app " + d.App + ": " + warning)
		}
		d.AppWarnings += int32(len(d.Warnings) - own) //nolint:gosec // It is at most maxWarnings.
	}
	appGoesOn := d.AppGate.State != was && d.AppGate.State != v1alpha1.AppFailed
	if d.State == v1alpha1.StateFailed && d.Reason == ReasonAppFailed && appGoesOn {
		d.recover("its app goes on")
	}
}

func (d observer) observeMembers(failed string) {
	if d.PassedAt == nil {
		// Only a member's enforced task counts so far, and that comes as a blocker.
		return
	}
	// Another member's failure is news too.
	isOver := failed == "" || d.FailedMember != "" && d.FailedMember != failed
	if d.State == v1alpha1.StateFailed && d.Reason == ReasonMemberFailed && isOver {
		d.recover("its members go on")
	}
	if d.State == v1alpha1.StateDeploying && failed != "" {
		d.FailedMember = failed
		d.fail(ReasonMemberFailed, failed)
	}
}
