package builtin

import (
	"strconv"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Deployment is the kind's entry in the registry.
var Deployment = &workload.Kind{
	GroupVersionKind:       appsv1.SchemeGroupVersion.WithKind(workload.KindDeployment),
	Resource:               "deployments",
	ShortName:              "deploy",
	New:                    func() workload.Workload { return deployment{Deployment: &appsv1.Deployment{}} },
	NewList:                func() workload.ObjectList { return &appsv1.DeploymentList{} },
	Wrap:                   workload.Wrapper(func(obj *appsv1.Deployment) workload.Workload { return deployment{obj} }),
	AnnotatedThroughStatus: true,
	Revisions:              workload.ReplicaSets,
	ReadRevision: func(obj workload.Object) workload.Record {
		rs, _ := obj.(*appsv1.ReplicaSet)
		template := rs.Spec.Template.DeepCopy()
		delete(template.Labels, appsv1.DefaultDeploymentUniqueLabelKey)
		return workload.Record{
			Hash:     rs.Labels[appsv1.DefaultDeploymentUniqueLabelKey],
			Number:   workload.RevisionNumber(rs, "deployment.kubernetes.io/revision"),
			Template: template,
		}
	},
}

type deployment struct{ *appsv1.Deployment }

func (d deployment) Object() workload.Object           { return d.Deployment }
func (d deployment) Kind() string                      { return workload.KindDeployment }
func (d deployment) Template() *corev1.PodTemplateSpec { return &d.Spec.Template }
func (d deployment) Selector() *metav1.LabelSelector   { return d.Spec.Selector }
func (d deployment) Replicas() int32                   { return ptr.Deref(d.Spec.Replicas, 1) }
func (d deployment) Paused() bool                      { return d.Spec.Paused }
func (d deployment) Observed() bool                    { return d.status().observed() >= d.Generation }
func (d deployment) Copy() workload.Workload           { return deployment{Deployment: d.DeepCopy()} }

func (d deployment) progressDeadline() time.Duration {
	return time.Duration(ptr.Deref(d.Spec.ProgressDeadlineSeconds, 600)) * time.Second
}

func (d deployment) Progress(string) *pb.Observation {
	s, want := d.Status, d.Replicas()
	o := &pb.Observation{
		Live:    d.Observed() && s.UpdatedReplicas == want && s.Replicas == want && s.AvailableReplicas == want,
		Waiting: workload.WaitingForPods,
	}
	if d.Spec.Paused {
		o.Paused, o.AwaitsPerson, o.Waiting = true, true, "`kubectl rollout resume`"
	}
	for _, c := range s.Conditions {
		if c.Type == appsv1.DeploymentProgressing && c.Reason == workload.DeadlineExceeded {
			o.StalledAfter = durationpb.New(d.progressDeadline())
		}
	}
	return o
}

func (d deployment) Strategy() workload.Strategy {
	s := workload.Strategy{Type: string(d.Spec.Strategy.Type), HistoryLimit: d.Spec.RevisionHistoryLimit}
	if r := d.Spec.Strategy.RollingUpdate; r != nil {
		s.MaxUnavailable, s.MaxSurge = r.MaxUnavailable, r.MaxSurge
	}
	return s
}

func (d deployment) SetStrategy(s workload.Strategy) {
	d.Spec.RevisionHistoryLimit = s.HistoryLimit
	d.Spec.Strategy = appsv1.DeploymentStrategy{Type: appsv1.DeploymentStrategyType(s.Type)}
	if s.Type != workload.Recreate {
		d.Spec.Strategy.RollingUpdate = &appsv1.RollingUpdateDeployment{
			MaxUnavailable: s.MaxUnavailable, MaxSurge: s.MaxSurge,
		}
	}
}

func (d deployment) Pin(workload.Strategy) workload.Strategy {
	return workload.SurgeFirst(workload.RollingUpdate)
}

// SizeAnnotations counts the surge of a pin.
func (d deployment) SizeAnnotations() map[string]string {
	return map[string]string{
		"deployment.kubernetes.io/desired-replicas": strconv.Itoa(int(d.Replicas())),
		"deployment.kubernetes.io/max-replicas":     strconv.Itoa(int(d.Replicas()) + 1),
	}
}
