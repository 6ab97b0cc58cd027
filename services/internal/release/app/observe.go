package app

import (
	"cmp"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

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
		o.Blocker, o.Stopped = v.blocker(s), true
		for _, w := range v.changedIn(s) {
			member := &w.release().Status
			o.MembersPreparing = o.GetMembersPreparing() || !decide.Prepared(member)
			stops := member.Recreates && member.PassedAt == nil
			o.Stopped = o.GetStopped() && (!stops || member.Outage == v1alpha1.OutageStopped)
		}
	}
	for _, w := range slices.Backward(v.Workloads) {
		rel := w.release()
		if rel == nil || rel.Status.State != v1alpha1.StateSucceeded {
			o.Live, o.Waiting = false, w.target()+" to succeed"
		}
	}
	o.FailedMember = v.failedMember(s)
	for _, want := range v.Expected {
		if !slices.ContainsFunc(v.Workloads, func(w Workload) bool { return want.Is(w.Member) }) {
			o.Live, o.Paused, o.Waiting = false, false, fmt.Sprintf("its workload %s to be deployed", want.Name)
		}
	}
	return o
}

// failedMember tells of the member that failed last, or is empty. A failure in this release of the app stands even if
// a fix or a rollback has replaced it, which may have happened before the app saw it.
func (v View) failedMember(s *v1alpha1.ReleaseStatus) (message string) {
	var last *metav1.MicroTime
	for _, w := range v.Workloads {
		failed := w.History.Last(func(rel *v1alpha1.Release) bool {
			return failedByItself(&rel.Status) && (rel == w.release() || decide.HasMember(s, rel.Name))
		})
		if failed != nil && (last == nil || last.Before(failed.Status.FinishedAt)) {
			last, message = failed.Status.FinishedAt, fmt.Sprintf("%s failed: %s", w.target(), failed.Status.Message)
		}
	}
	return message
}

// blocker returns what keeps the app's release from starting its pre tasks and from passing, or nil.
func (v View) blocker(s *v1alpha1.ReleaseStatus) *pb.Blocker {
	if name := v.outdatedBy(s); name != "" {
		// Another release of the app will take this one's place.
		return &pb.Blocker{Reason: decide.WaitMembers, Workload: name, Message: "the next release of " + name}
	}
	return cmp.Or(v.policyBlocker(s), v.aheadBlocker(s), v.reuseBlocker(s), v.Predecessors.Blocker())
}

// policyBlocker is promise 9: the enforced tasks of every member come before any task of the app.
func (v View) policyBlocker(s *v1alpha1.ReleaseStatus) *pb.Blocker {
	var waiting *pb.Blocker
	for _, p := range v.participants(s) {
		member := &p.release().Status
		switch task := decide.UnmetPolicy(member); {
		case decide.Prepared(s) && !p.entry.Exempt && member.PassedAt == nil && failedByItself(member):
			// The app's mid tasks wait for this member's own pre tasks.
			return release.Failed(decide.ReasonMemberFailed, p.target(), member)
		case task == nil:
		case failedByItself(member):
			return release.Failed(decide.ReasonMemberFailed, p.target(), member)
		case waiting == nil:
			message := fmt.Sprintf("enforced task %s of %s", task.Name, p.target())
			waiting = &pb.Blocker{Reason: decide.WaitMemberPolicy, Workload: p.target(), Message: message}
			if task.Wait != nil && task.Wait.Reason == decide.WaitWindow {
				waiting.Reason, waiting.Message = decide.WaitWindow, message+": "+task.Wait.Message
			}
		}
	}
	return waiting
}
