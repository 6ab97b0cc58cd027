package builtin

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// DaemonSet is the kind's entry in the registry.
var DaemonSet = &workload.Kind{
	GroupVersionKind: appsv1.SchemeGroupVersion.WithKind(workload.KindDaemonSet),
	Resource:         "daemonsets",
	ShortName:        "ds",
	New:              func() workload.Workload { return daemonSet{DaemonSet: &appsv1.DaemonSet{}} },
	NewList:          func() workload.ObjectList { return &appsv1.DaemonSetList{} },
	Wrap:             workload.Wrapper(func(obj *appsv1.DaemonSet) workload.Workload { return daemonSet{obj} }),
	Revisions:        workload.ControllerRevisions,
	ReadRevision: func(obj workload.Object) workload.Record {
		record := readControllerRevision(obj)
		record.Hash = obj.GetLabels()[appsv1.ControllerRevisionHashLabelKey]
		return record
	},
}

type daemonSet struct{ *appsv1.DaemonSet }

func (d daemonSet) Object() workload.Object           { return d.DaemonSet }
func (d daemonSet) Kind() string                      { return workload.KindDaemonSet }
func (d daemonSet) Template() *corev1.PodTemplateSpec { return &d.Spec.Template }
func (d daemonSet) Selector() *metav1.LabelSelector   { return d.Spec.Selector }
func (d daemonSet) Replicas() int32                   { return d.Status.DesiredNumberScheduled }
func (d daemonSet) Observed() bool                    { return d.status().observed() >= d.Generation }
func (d daemonSet) Copy() workload.Workload           { return daemonSet{DaemonSet: d.DeepCopy()} }

func (d daemonSet) Progress(string) *pb.Observation {
	s, want := d.Status, d.Replicas()
	o := &pb.Observation{
		Live:    d.Observed() && s.UpdatedNumberScheduled == want && s.NumberAvailable == want,
		Waiting: workload.WaitingForPods,
	}
	if d.Strategy().Type == workload.OnDelete && s.UpdatedNumberScheduled < s.CurrentNumberScheduled {
		o.Paused, o.Waiting = true, waitingForDeletes
	}
	return o
}

func (d daemonSet) Strategy() workload.Strategy {
	s := workload.Strategy{Type: string(d.Spec.UpdateStrategy.Type), HistoryLimit: d.Spec.RevisionHistoryLimit}
	if r := d.Spec.UpdateStrategy.RollingUpdate; r != nil {
		s.MaxUnavailable, s.MaxSurge = r.MaxUnavailable, r.MaxSurge
	}
	return s
}

func (d daemonSet) SetStrategy(s workload.Strategy) {
	d.Spec.RevisionHistoryLimit = s.HistoryLimit
	d.Spec.UpdateStrategy = appsv1.DaemonSetUpdateStrategy{Type: appsv1.DaemonSetUpdateStrategyType(s.Type)}
	if s.MaxUnavailable != nil || s.MaxSurge != nil {
		d.Spec.UpdateStrategy.RollingUpdate = &appsv1.RollingUpdateDaemonSet{
			MaxUnavailable: s.MaxUnavailable, MaxSurge: s.MaxSurge,
		}
	}
}

func (d daemonSet) Pin(user workload.Strategy) workload.Strategy {
	if user.Type == workload.OnDelete {
		return workload.Strategy{Type: workload.OnDelete}
	}
	return workload.SurgeFirst(workload.RollingUpdate)
}

func (d daemonSet) NeverReplaces(string) bool { return d.Strategy().Type == workload.OnDelete }
