package app

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// View is an app as the watcher sees it at one moment.
type View struct {
	*App
	// Plan has the app's own tasks.
	Plan    *pb.Plan
	History release.History
	// Workloads are the app's members now, in the order of their keys.
	Workloads []Workload
}

// Workload is a member of an app, with its own releases.
type Workload struct {
	Member
	release.View
}

func (w Workload) target() string { return workload.KeyOf(w.Workload).String() }

// release returns the member's current release. It is nil until the watcher has begun one for the template.
func (w Workload) release() *v1alpha1.Release {
	if head := w.History.Head(); w.Current() && release.Begun(head) {
		return head
	}
	return nil
}

func (w Workload) fact(carried bool) *pb.Member {
	head := w.History.Head()
	fact := &pb.Member{Workload: w.target(), Release: head.Name, Carried: carried}
	for _, cause := range head.Status.Causes {
		fact.Causes = append(fact.Causes, string(cause))
	}
	return fact
}

// Observe is an app's observation: it is live when the current template of every member has succeeded.
func (v View) Observe(*v1alpha1.ReleaseStatus) *pb.Observation {
	// It counts as paused, because members have deadlines of their own.
	o := &pb.Observation{Live: true, Paused: true, Waiting: "its members"}
	for _, w := range slices.Backward(v.Workloads) {
		rel := w.release()
		if rel == nil || rel.Status.State != v1alpha1.StateSucceeded {
			o.Live, o.Waiting = false, w.target()+" to succeed"
		}
		if rel != nil && rel.Status.State == v1alpha1.StateFailed && rel.Status.Reason != decide.ReasonAppFailed {
			o.FailedMember = fmt.Sprintf("%s failed: %s", w.target(), rel.Status.Message)
		}
	}
	for _, want := range v.Expected {
		if !slices.ContainsFunc(v.Workloads, func(w Workload) bool { return want.Is(w.Member) }) {
			o.Live, o.Paused, o.Waiting = false, false, fmt.Sprintf("its workload %s to be deployed", want.Name)
		}
	}
	return o
}

// lead returns the first member of the app's release that still exists.
func (v View) lead(s *v1alpha1.ReleaseStatus) (Workload, bool) {
	for _, joined := range s.Members {
		for _, w := range v.Workloads {
			if w.History.Head() != nil && w.target() == joined.Workload {
				return w, true
			}
		}
	}
	return Workload{}, false
}

// Template returns what the release's fromWorkload tasks are made from, or nil.
func (v View) Template(s *v1alpha1.ReleaseStatus) *corev1.PodTemplateSpec {
	if lead, found := v.lead(s); found {
		return lead.Workload.Template()
	}
	return nil
}

// Waiting returns the keys of the members that wait for the app.
func (v View) Waiting() []workload.Key {
	var keys []workload.Key
	for _, w := range v.Workloads {
		if head := w.History.Head(); head != nil && decide.AwaitsApp(&head.Status) {
			keys = append(keys, workload.KeyOf(w.Workload))
		}
	}
	return keys
}

// UID returns that of the object that defines the app, or nothing if there is none.
func (v View) UID() types.UID {
	if v.App == nil {
		return ""
	}
	return v.Owner.UID
}
