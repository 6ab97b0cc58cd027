package workload

import (
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// pinnedPartition is above any replica count, so no pod is updated and a scale-up gets the old template.
const pinnedPartition = 1_000_000_000

const waitingForDeletes = "the old pods to be deleted, as the strategy is OnDelete"

type statefulSet struct{ *appsv1.StatefulSet }

func (s statefulSet) Object() client.Object             { return s.StatefulSet }
func (s statefulSet) Kind() string                      { return KindStatefulSet }
func (s statefulSet) Template() *corev1.PodTemplateSpec { return &s.Spec.Template }
func (s statefulSet) Replicas() int32                   { return ptr.Deref(s.Spec.Replicas, 1) }
func (s statefulSet) Paused() bool                      { return false }
func (s statefulSet) Observed() bool                    { return s.Status.ObservedGeneration >= s.Generation }
func (s statefulSet) PodHash(r Revisions) string        { return r.HashOf(s.Template()) }
func (s statefulSet) ProgressDeadline() time.Duration   { return 0 }
func (s statefulSet) CheckPause(p v1alpha1.Phase) error { return noPauses(KindStatefulSet, p) }

// Progress takes OnDelete and a user's partition as pauses: the release is live only when no old pod is left.
func (s statefulSet) Progress() *pb.Observation {
	st, want := s.Status, s.Replicas()
	o := &pb.Observation{
		Live:    s.Observed() && st.UpdatedReplicas == want && st.Replicas == want && st.AvailableReplicas == want,
		Waiting: WaitingForPods,
	}
	strategy := s.Strategy()
	partition := ptr.Deref(strategy.Partition, 0)
	switch {
	case st.UpdatedReplicas >= st.Replicas:
	case strategy.Type == OnDelete:
		o.Paused, o.Waiting = true, waitingForDeletes
	case partition > 0 && partition != pinnedPartition && st.UpdatedReplicas >= want-partition:
		o.Paused, o.Waiting = true, fmt.Sprintf("the partition of %d to be lowered", partition)
	}
	return o
}

func (s statefulSet) Strategy() Strategy {
	strategy := Strategy{Type: string(s.Spec.UpdateStrategy.Type)}
	if r := s.Spec.UpdateStrategy.RollingUpdate; r != nil {
		strategy.Partition = r.Partition
	}
	return strategy
}

func (s statefulSet) SetStrategy(strategy Strategy) {
	rolling := ptr.Deref(s.Spec.UpdateStrategy.RollingUpdate, appsv1.RollingUpdateStatefulSetStrategy{})
	rolling.Partition = strategy.Partition
	s.Spec.UpdateStrategy = appsv1.StatefulSetUpdateStrategy{Type: appsv1.StatefulSetUpdateStrategyType(strategy.Type)}
	if strategy.Type != OnDelete && (rolling.Partition != nil || rolling.MaxUnavailable != nil) {
		s.Spec.UpdateStrategy.RollingUpdate = &rolling
	}
}

func (s statefulSet) Pin(user Strategy) (Strategy, bool) {
	return Strategy{Type: RollingUpdate, Partition: new(int32(pinnedPartition))}, user.Type != OnDelete
}
