package builtin

import (
	"fmt"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// pinnedPartition is above any replica count, so no pod is updated.
const pinnedPartition = workload.PinSentinel

// StatefulSet is the kind's entry in the registry.
var StatefulSet = &workload.Kind{
	GroupVersionKind: appsv1.SchemeGroupVersion.WithKind(workload.KindStatefulSet),
	Resource:         "statefulsets",
	ShortName:        "sts",
	New:              func() workload.Workload { return statefulSet{StatefulSet: &appsv1.StatefulSet{}} },
	NewList:          func() workload.ObjectList { return &appsv1.StatefulSetList{} },
	Wrap:             workload.Wrapper(func(obj *appsv1.StatefulSet) workload.Workload { return statefulSet{obj} }),
	Revisions:        workload.ControllerRevisions,
	ReadRevision: func(obj workload.Object) workload.Record {
		record := readControllerRevision(obj)
		record.Hash = obj.GetName()
		return record
	},
}

type statefulSet struct{ *appsv1.StatefulSet }

func (s statefulSet) Object() workload.Object           { return s.StatefulSet }
func (s statefulSet) Kind() string                      { return workload.KindStatefulSet }
func (s statefulSet) Template() *corev1.PodTemplateSpec { return &s.Spec.Template }
func (s statefulSet) Selector() *metav1.LabelSelector   { return s.Spec.Selector }
func (s statefulSet) Replicas() int32                   { return ptr.Deref(s.Spec.Replicas, 1) }
func (s statefulSet) Observed() bool                    { return s.status().observed() >= s.Generation }
func (s statefulSet) Copy() workload.Workload           { return statefulSet{StatefulSet: s.DeepCopy()} }

// Progress takes OnDelete and a user's partition as pauses: the release is live only when no old pod is left.
func (s statefulSet) Progress(string) *pb.Observation {
	st, want := s.Status, s.Replicas()
	o := &pb.Observation{
		Live:    s.Observed() && st.UpdatedReplicas == want && st.Replicas == want && st.AvailableReplicas == want,
		Waiting: workload.WaitingForPods,
	}
	strategy := s.Strategy()
	partition := ptr.Deref(strategy.Partition, 0)
	switch {
	case st.UpdatedReplicas >= st.Replicas:
	case strategy.Type == workload.OnDelete:
		o.Paused, o.Waiting = true, waitingForDeletes
	case partition > 0 && partition != pinnedPartition && st.UpdatedReplicas >= want-partition:
		o.Paused, o.Waiting = true, fmt.Sprintf("the partition of %d to be lowered", partition)
	}
	return o
}

func (s statefulSet) Strategy() workload.Strategy {
	strategy := workload.Strategy{Type: string(s.Spec.UpdateStrategy.Type), HistoryLimit: s.Spec.RevisionHistoryLimit}
	if r := s.Spec.UpdateStrategy.RollingUpdate; r != nil {
		strategy.Partition = r.Partition
	}
	return strategy
}

func (s statefulSet) SetStrategy(strategy workload.Strategy) {
	s.Spec.RevisionHistoryLimit = strategy.HistoryLimit
	rolling := ptr.Deref(s.Spec.UpdateStrategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
	rolling.Partition = strategy.Partition
	s.Spec.UpdateStrategy = appsv1.StatefulSetUpdateStrategy{Type: appsv1.StatefulSetUpdateStrategyType(strategy.Type)}
	rolls := strategy.Type != workload.OnDelete && strategy.Type != workload.Recreate
	if rolls && (rolling.Partition != nil || rolling.MaxUnavailable != nil) {
		s.Spec.UpdateStrategy.RollingUpdate = &rolling
	}
}

func (s statefulSet) Pin(user workload.Strategy) workload.Strategy {
	if user.Type == workload.OnDelete {
		return workload.Strategy{Type: workload.OnDelete}
	}
	return workload.Strategy{Type: workload.RollingUpdate, Partition: new(int32(pinnedPartition))}
}

// NeverReplaces is true for most pods, because the controller waits for an unready pod before it replaces any.
// A pod below the partition would only come back as it is.
func (s statefulSet) NeverReplaces(podName string) bool {
	return !s.BelowPartition(podName, s.Strategy())
}

// BelowPartition counts from the first ordinal, as the controller does when it creates a pod.
func (s statefulSet) BelowPartition(podName string, strategy workload.Strategy) bool {
	ordinal, err := strconv.Atoi(podName[strings.LastIndex(podName, "-")+1:])
	first, partition := ptr.Deref(s.Spec.Ordinals, appsv1.StatefulSetOrdinals{}).Start, ptr.Deref(strategy.Partition, 0)
	return err == nil && partition > 0 && ordinal-int(first) < int(partition)
}
