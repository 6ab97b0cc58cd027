package await

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/durationpb"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// Object is what any kind of object says of itself.
type Object struct {
	Generation, ObservedGeneration int64
	Deleting                       bool
	Conditions                     []Condition
}

// Read takes a field that has another type than the usual one as absent. A Rollout's observedGeneration is a string.
func Read(obj *unstructured.Unstructured) *Object {
	o := &Object{Generation: obj.GetGeneration(), Deleting: obj.GetDeletionTimestamp() != nil}
	o.ObservedGeneration, _, _ = unstructured.NestedInt64(obj.Object, "status", "observedGeneration")
	var status struct {
		Conditions []Condition `json:"conditions"`
	}
	content, _, _ := unstructured.NestedMap(obj.Object, "status")
	if runtime.DefaultUnstructuredConverter.FromUnstructured(content, &status) == nil {
		o.Conditions = status.Conditions
	}
	return o
}

// Condition leaves out the message, which may hold what the namespace's users are not allowed to read.
type Condition struct {
	Type               string                 `json:"type"`
	Status             metav1.ConditionStatus `json:"status"`
	ObservedGeneration int64                  `json:"observedGeneration"`
}

// Sighting is what was read of a target. All else is empty if it does not exist.
type Sighting struct {
	Target
	// Unreadable says why the watcher cannot tell.
	Unreadable string
	Object     *Object
	// Jobs are the release's own, for a target that has a selector.
	Jobs []batchv1.Job
	// View is set for a workload.
	View *release.View
	// Release is that of a workload's template, or an App's latest.
	Release *v1alpha1.Release
}

// Judge returns a due task's result, or else its wait. latest returns a workload's current release, or nil.
func Judge(due decide.DueTask, seen []Sighting, latest Releases) (*pb.Result, *pb.Wait) {
	wait := &pb.Wait{Reason: decide.WaitObject, Timeout: durationpb.New(due.Timeout.Duration)}
	var lacks []string
	for _, s := range seen {
		if s.Selector != nil && s.Unreadable == "" {
			lack, hasFailed := s.lackOfJobs()
			if hasFailed {
				return failed("JobFailed", lack), nil
			}
			if len(s.Jobs) == 0 {
				// The task's own timeout is for a Job that runs.
				wait.Timeout = durationpb.New(min(due.Timeout.Duration, due.Release.Status.Limits.MissingTask.Duration))
			}
			if lack != "" {
				lacks = append(lacks, lack)
			}
			continue
		}
		lack := s.lack()
		if lack == "" {
			continue
		}
		if failure := s.failure(); failure != "" {
			return failed("DependencyFailed", fmt.Sprintf(
				"the release of %s failed, so mend that and then retry this one: %s", s.Target, failure)), nil
		}
		lacks = append(lacks, s.String()+" "+lack)
		if s.HasReleases {
			wait.Workloads = append(wait.Workloads, &pb.AwaitedWorkload{Kind: s.Kind, Name: s.Name, Until: s.until()})
		}
	}
	if len(lacks) == 0 {
		return &pb.Result{Outcome: event.Succeeded, Reason: "Completed"}, nil
	}
	if cycle := findCycle(due, wait.GetWorkloads(), latest); cycle != nil {
		return failed("WaitCycle", "this is a cycle: "+strings.Join(cycle, " waits for ")), nil
	}
	wait.Message = text.Message(strings.Join(lacks, ", and "))
	return nil, wait
}

func failed(reason, message string) *pb.Result {
	return &pb.Result{Outcome: event.Failed, Reason: reason, Message: text.Message(message)}
}

// lack is empty if the target is as it should be.
func (s Sighting) lack() string {
	switch {
	case s.Unreadable != "":
		return "cannot be read: " + s.Unreadable
	case s.Object == nil:
		return "does not exist"
	case s.Object.Deleting:
		return "is being deleted"
	case s.Released:
		if s.Release == nil || s.Release.Status.State != v1alpha1.StateSucceeded || s.failure() != "" {
			return "has not finished its release"
		}
	case s.View != nil && s.Condition.Type == "":
		held := s.Release != nil && decide.Holding(&s.Release.Status)
		if held || !s.View.Progress().GetLive() {
			return "is not ready"
		}
		if s.View.Workload.Replicas() == 0 {
			return "has no replicas"
		}
	default:
		return s.lackOfCondition()
	}
	return ""
}

func (s Sighting) lackOfCondition() string {
	want, lack := s.Condition, fmt.Sprintf("does not have the condition %s=%s", s.Condition.Type, s.Condition.Status)
	switch {
	case want.Type != "":
	case s.GroupVersionKind == jobKind:
		want.Type, lack = "Complete", "is not complete"
		if s.Object.has(metav1.Condition{Type: "Failed", Status: metav1.ConditionTrue}) {
			lack = "has failed"
		}
	default:
		want.Type, lack = "Ready", "does not have the condition Ready=True"
	}
	if s.Object.has(want) {
		return ""
	}
	return lack
}

// has takes no condition that was written for an earlier generation.
func (o *Object) has(want metav1.Condition) bool {
	return slices.ContainsFunc(o.Conditions, func(c Condition) bool {
		current := cmp.Or(c.ObservedGeneration, o.ObservedGeneration, o.Generation) >= o.Generation
		return current && strings.EqualFold(c.Type, want.Type) && c.Status == want.Status
	})
}

// failure is set if only a person can have the target's release bring what is waited for.
func (s Sighting) failure() string {
	switch {
	case s.Release == nil || s.Condition.Type != "":
		return ""
	case s.Release.Status.State == v1alpha1.StateFailed && (s.Released || decide.Holding(&s.Release.Status)):
		return s.Release.Status.Message
	case s.Released:
		return s.Release.Status.RolledBack.Shown()
	}
	return ""
}
