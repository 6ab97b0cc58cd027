package workload

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

type daemonSet struct{ *appsv1.DaemonSet }

func (d daemonSet) Object() client.Object             { return d.DaemonSet }
func (d daemonSet) Kind() string                      { return KindDaemonSet }
func (d daemonSet) Template() *corev1.PodTemplateSpec { return &d.Spec.Template }
func (d daemonSet) Replicas() int32                   { return d.Status.DesiredNumberScheduled }
func (d daemonSet) Paused() bool                      { return false }
func (d daemonSet) Observed() bool                    { return d.Status.ObservedGeneration >= d.Generation }
func (d daemonSet) PodHash(r Revisions) string        { return r.HashOf(d.Template()) }
func (d daemonSet) ProgressDeadline() time.Duration   { return 0 }
func (d daemonSet) CheckPause(p v1alpha1.Phase) error { return noPauses(KindDaemonSet, p) }

func (d daemonSet) Progress() *pb.Observation {
	s, want := d.Status, d.Replicas()
	o := &pb.Observation{
		Live:    d.Observed() && s.UpdatedNumberScheduled == want && s.NumberAvailable == want,
		Waiting: WaitingForPods,
	}
	if d.Strategy().Type == OnDelete && s.UpdatedNumberScheduled < s.CurrentNumberScheduled {
		o.Paused, o.Waiting = true, waitingForDeletes
	}
	return o
}

func (d daemonSet) Strategy() Strategy {
	s := Strategy{Type: string(d.Spec.UpdateStrategy.Type)}
	if r := d.Spec.UpdateStrategy.RollingUpdate; r != nil {
		s.MaxUnavailable, s.MaxSurge = r.MaxUnavailable, r.MaxSurge
	}
	return s
}

func (d daemonSet) SetStrategy(s Strategy) {
	d.Spec.UpdateStrategy = appsv1.DaemonSetUpdateStrategy{Type: appsv1.DaemonSetUpdateStrategyType(s.Type)}
	if s.MaxUnavailable != nil || s.MaxSurge != nil {
		d.Spec.UpdateStrategy.RollingUpdate = &appsv1.RollingUpdateDaemonSet{MaxUnavailable: s.MaxUnavailable, MaxSurge: s.MaxSurge}
	}
}

func (d daemonSet) Pin(user Strategy) (Strategy, bool) {
	return SurgeFirst(RollingUpdate), user.Type != OnDelete
}
