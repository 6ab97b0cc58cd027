package decide

import (
	"slices"

	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

// Mid tasks run while the workload has no pod. The old pods are stopped only once such a task is ready to start, so a
// task that is missing, invalid or skipped by its condition costs no outage.

func (d observer) observeOutage(o *pb.Observation) {
	d.reopenClosedWindows()
	switch {
	case d.Outage == "" && d.wantsOutage() && !o.GetMembersPreparing():
		// Even a template that has passed before is held from here on.
		d.Outage, d.Admitted = v1alpha1.OutageStopping, isApp(d.ReleaseStatus)
		d.State, d.Progress.Since = d.stateBeforePass(), d.stamp()
		d.emit(subject.ReleaseStopping, &pb.Event{})
	case d.Outage == v1alpha1.OutageStopping && o.GetStopped():
		d.Outage = v1alpha1.OutageStopped
		d.emit(subject.ReleaseStopped, &pb.Event{})
	}
}

func (d observer) wantsOutage() bool {
	if d.PassedAt != nil || d.State.Finished() || d.ObserveOnly || !Prepared(d.ReleaseStatus) {
		return false
	}
	if awaitsApp(d.ReleaseStatus) {
		return d.Recreates && d.AppGate.State == v1alpha1.AppStopping
	}
	tasks := d.tasksOf(v1alpha1.PhaseMid)
	isReady := func(t *v1alpha1.TaskStatus) bool {
		return t.Wait != nil && (t.Wait.Reason == WaitOldPods || t.Wait.Reason == WaitMembers)
	}
	return slices.ContainsFunc(tasks, isReady) && !slices.ContainsFunc(tasks, func(t *v1alpha1.TaskStatus) bool {
		return t.Missing && !t.State.Done()
	})
}

// Prepared reports whether the release is past its pre tasks.
func Prepared(s *v1alpha1.ReleaseStatus) bool {
	return s.PassedAt != nil || closed(s, v1alpha1.PhasePre)
}

// OutageWait returns what a mid task that is otherwise ready has to wait for, or nil.
func OutageWait(s *v1alpha1.ReleaseStatus) *pb.Wait {
	switch {
	case s.Outage == v1alpha1.OutageStopped || s.ObserveOnly:
		return nil
	case s.Outage == "" && isApp(s):
		return &pb.Wait{
			Reason: WaitMembers, Message: "the members' own pre tasks come first",
			Timeout: durationpb.New(s.Limits.Pause.Duration),
		}
	}
	return &pb.Wait{
		Reason: WaitOldPods, Message: "the old pods have yet to end", Timeout: durationpb.New(s.Limits.Deploy.Duration),
	}
}

// withOutage puts first what a reader most needs to know.
func withOutage(s *v1alpha1.ReleaseStatus, message string) string {
	if s.Outage == "" || isApp(s) && !s.Recreates {
		return message
	}
	if isApp(s) {
		return "members are not serving: " + message
	}
	return "nothing is serving: " + message
}
