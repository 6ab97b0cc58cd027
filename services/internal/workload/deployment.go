package workload

import (
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

type deployment struct{ *appsv1.Deployment }

func (d deployment) Object() client.Object             { return d.Deployment }
func (d deployment) Kind() string                      { return KindDeployment }
func (d deployment) Template() *corev1.PodTemplateSpec { return &d.Spec.Template }
func (d deployment) Replicas() int32                   { return ptr.Deref(d.Spec.Replicas, 1) }
func (d deployment) Paused() bool                      { return d.Spec.Paused }
func (d deployment) Observed() bool                    { return d.Status.ObservedGeneration >= d.Generation }
func (d deployment) PodHash(r Revisions) string        { return r.HashOf(d.Template()) }
func (d deployment) CheckPause(p v1alpha1.Phase) error { return noPauses(KindDeployment, p) }

func (d deployment) ProgressDeadline() time.Duration {
	return time.Duration(ptr.Deref(d.Spec.ProgressDeadlineSeconds, 600)) * time.Second
}

func (d deployment) Progress() *pb.Observation {
	s, want := d.Status, d.Replicas()
	o := &pb.Observation{
		Live:    d.Observed() && s.UpdatedReplicas == want && s.Replicas == want && s.AvailableReplicas == want,
		Waiting: WaitingForPods,
	}
	if d.Spec.Paused {
		o.Paused, o.Waiting = true, "`kubectl rollout resume`"
	}
	for _, c := range s.Conditions {
		if c.Type == appsv1.DeploymentProgressing && c.Reason == "ProgressDeadlineExceeded" {
			o.StalledAfter = durationpb.New(d.ProgressDeadline())
		}
	}
	return o
}

func (d deployment) Strategy() Strategy {
	s := Strategy{Type: string(d.Spec.Strategy.Type)}
	if r := d.Spec.Strategy.RollingUpdate; r != nil {
		s.MaxUnavailable, s.MaxSurge = r.MaxUnavailable, r.MaxSurge
	}
	return s
}

func (d deployment) SetStrategy(s Strategy) {
	d.Spec.Strategy = appsv1.DeploymentStrategy{Type: appsv1.DeploymentStrategyType(s.Type)}
	if s.Type != Recreate {
		d.Spec.Strategy.RollingUpdate = &appsv1.RollingUpdateDeployment{MaxUnavailable: s.MaxUnavailable, MaxSurge: s.MaxSurge}
	}
}

func (d deployment) Pin(Strategy) (Strategy, bool) { return SurgeFirst(RollingUpdate), true }
