package lifecycle

import (
	"slices"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// UnmanagedReason gives the facts that end a release when Bookend stops managing its workload or app.
type UnmanagedReason func(*v1alpha1.Release) []*pb.Fact

func because(reason, message string) UnmanagedReason {
	return func(*v1alpha1.Release) []*pb.Fact { return []*pb.Fact{decide.End(reason, message)} }
}

// successorGrace is how long the tasks of a deleted workload go on. Some tools delete a workload and create it again,
// and `onSuperseded` then decides what becomes of them.
const successorGrace = 15 * time.Second

// Deletion is what is known of a workload or an app that is gone.
type Deletion struct {
	// HasSuccessor is set if another one has its name now.
	HasSuccessor bool
	Namespace    *corev1.Namespace
	Now          time.Time
}

// UnmanagedReason ends the release, and cancels its tasks once no successor is to be expected.
func (d Deletion) UnmanagedReason(rel *v1alpha1.Release) []*pb.Fact {
	facts := []*pb.Fact{decide.End(decide.EndDeleted, "the workload was deleted")}
	graceIsOver := rel.Status.Ended == decide.EndDeleted && !d.Now.Before(GraceEnds(rel))
	if d.Namespace.DeletionTimestamp != nil || graceIsOver && !d.HasSuccessor {
		facts = append(facts, &pb.Fact{Kind: &pb.Fact_Abandon{Abandon: &pb.Abandon{}}})
	}
	return facts
}

// GraceEnds returns when the tasks of a deleted workload's release are cancelled. It is zero if there are none.
func GraceEnds(rel *v1alpha1.Release) time.Time {
	if rel.Status.DeletedAt == nil || decide.Idle(rel) {
		return time.Time{}
	}
	return rel.Status.DeletedAt.Add(successorGrace)
}

// Scope decides whether Bookend manages a namespace.
type Scope struct {
	Namespace *corev1.Namespace
	// OwnNamespace is the watcher's, in which nothing is held.
	OwnNamespace string
	// Webhooks is nil if there is no webhook configuration.
	Webhooks *registrationv1.MutatingWebhookConfiguration
}

// UnmanagedReason returns nil if the namespace is managed by Bookend.
func (s Scope) UnmanagedReason() UnmanagedReason {
	if s.Webhooks != nil {
		if by, suspended := s.Webhooks.Annotations[v1alpha1.SuspendedAnnotation]; suspended {
			return func(rel *v1alpha1.Release) []*pb.Fact { return decide.Suspension(rel, by) }
		}
	}
	if !plan.Enabled(s.Namespace) || s.Namespace.Name == s.OwnNamespace {
		return because(decide.EndUnmanaged, "its namespace is not enabled")
	}
	return nil
}

// UnmanagedAsReferent is for a workload whose template another workload uses, and which so has no releases of its own.
// It is nil while the workload's hold has to stay.
func UnmanagedAsReferent(v release.View, referrer workload.Workload) UnmanagedReason {
	if v.KeepsHoldAsReferent() {
		return nil
	}
	return because(decide.EndUnmanaged, "it is the workloadRef of a "+referrer.Kind())
}

// WasManaged reports whether the workload has a release to end or a hold to lift, if Bookend stops managing it.
func WasManaged(v release.View) bool {
	gated := slices.ContainsFunc(v.Pods, func(pod release.Pod) bool { return hold.Gated(pod.Pod) })
	return !IsFirst(v.History) || hold.AnnotationsOf(v.Workload.Object()) != hold.Annotations{} || gated
}
