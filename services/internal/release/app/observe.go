package app

import (
	"fmt"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// Observe is an app's observation: it is live when the current template of every member has succeeded.
func (v View) Observe(s *v1alpha1.ReleaseStatus) *pb.Observation {
	// It counts as paused, because members have deadlines of their own.
	o := &pb.Observation{Live: true, Paused: true, Waiting: "its members"}
	if s.PassedAt == nil {
		o.Blocker = v.blocker(s)
	}
	for _, w := range slices.Backward(v.Workloads) {
		rel := w.release()
		if rel == nil || rel.Status.State != v1alpha1.StateSucceeded {
			o.Live, o.Waiting = false, w.target()+" to succeed"
		}
		switch {
		case rel == nil || rel.Status.State != v1alpha1.StateFailed:
		case failedByItself(&rel.Status):
			o.FailedMember = fmt.Sprintf("%s failed: %s", w.target(), rel.Status.Message)
		case !decide.HasMember(s, rel.Name):
			// The app has failed for this once already, and the member's own fix may be on its way.
			o.Waiting = fmt.Sprintf("a fix of %s, which an earlier release of the app failed for, or `bookend retry %[1]s`",
				w.target())
		}
	}
	for _, want := range v.Expected {
		if !slices.ContainsFunc(v.Workloads, func(w Workload) bool { return want.Is(w.Member) }) {
			o.Live, o.Paused, o.Waiting = false, false, fmt.Sprintf("its workload %s to be deployed", want.Name)
		}
	}
	return o
}

// blocker returns what keeps the app's release from starting its pre tasks and from passing, or nil.
func (v View) blocker(s *v1alpha1.ReleaseStatus) *pb.Blocker {
	if blocker := v.policyBlocker(s); blocker != nil {
		return blocker
	}
	if _, intact := v.lead(s); !intact && hasPreTasks(s) {
		// Another release of the app will take this one's place.
		name := s.Members[0].Workload
		return &pb.Blocker{Reason: decide.WaitMembers, Workload: name, Message: "the next release of " + name}
	}
	return v.Predecessors.Blocker()
}

// policyBlocker is promise 9: the enforced tasks of every member come before any task of the app.
func (v View) policyBlocker(s *v1alpha1.ReleaseStatus) *pb.Blocker {
	var waiting *pb.Blocker
	for _, p := range v.participants(s) {
		member := &p.release().Status
		switch task := decide.UnmetPolicy(member); {
		case task == nil:
		case failedByItself(member):
			return release.Failed(decide.ReasonMemberFailed, p.target(), member)
		case waiting == nil:
			message := fmt.Sprintf("enforced task %s of %s", task.Name, p.target())
			waiting = &pb.Blocker{Reason: "MemberPolicy", Workload: p.target(), Message: message}
		}
	}
	return waiting
}

func hasPreTasks(s *v1alpha1.ReleaseStatus) bool {
	return slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool { return t.Phase == v1alpha1.PhasePre })
}
