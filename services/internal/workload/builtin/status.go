package builtin

import (
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// kubectl, Helm 3 and Argo CD wait while a status has no observedGeneration. Helm 4 and Flux read these conditions.
const (
	reconciling = "Reconciling"
	stalled     = "Stalled"
)

// condition has what the conditions of the three kinds share.
type condition struct {
	kind, reason, message string
	since                 metav1.Time
}

// status points into that of a workload whose conditions are of type C.
type status[C any] struct {
	generation *int64
	conditions *[]C
	read       func(C) condition
	write      func(condition) C
	// keepsGeneration is set if observedGeneration is never hidden.
	keepsGeneration bool
}

func (s status[C]) find(kind string) (condition, bool) {
	for _, c := range *s.conditions {
		if found := s.read(c); found.kind == kind {
			return found, true
		}
	}
	return condition{}, false
}

// observed returns the generation that the controller has really seen.
func (s status[C]) observed() int64 {
	saved, _ := s.find(workload.GenerationCondition)
	// With no such condition this is 0.
	generation, _ := strconv.ParseInt(saved.message, 10, 64)
	return max(generation, *s.generation)
}

func (s status[C]) statusOverride() workload.StatusOverride {
	saved, _ := s.find(workload.GenerationCondition)
	return workload.StatusOverride{
		Reason: workload.OverrideReason(saved.reason), Since: saved.since,
		HidesGeneration: saved.reason != "" && *s.generation == 0,
	}
}

// overrideStatus gives its conditions no time of their own, so that telling the same again changes nothing.
func (s status[C]) overrideStatus(n workload.StatusOverride) {
	if s.statusOverride().Reason != "" {
		*s.generation = s.observed()
		*s.conditions = slices.DeleteFunc(slices.Clone(*s.conditions), func(c C) bool {
			return slices.Contains([]string{reconciling, stalled, workload.GenerationCondition}, s.read(c).kind)
		})
	}
	if n.Reason == "" {
		return
	}
	shown := condition{kind: reconciling, reason: string(n.Reason), message: workload.MessagePrefix + n.Message}
	if n.Reason == workload.OverrideFailed {
		shown.kind = stalled
	}
	saved := condition{workload.GenerationCondition, shown.reason, strconv.FormatInt(*s.generation, 10), n.Since}
	*s.conditions = slices.Concat(*s.conditions, []C{s.write(shown), s.write(saved)})
	if !s.keepsGeneration {
		*s.generation = 0
	}
}

// isOperated reports whether an operator replaces the workload's pods. Some do nothing until its generation is
// observed, not even bring the fix. No deploy tool waits for such a workload itself.
func isOperated(w workload.Workload) bool {
	return w.Strategy().Type == workload.OnDelete && metav1.GetControllerOfNoCopy(w.Object()) != nil
}

func (s statefulSet) status() status[appsv1.StatefulSetCondition] {
	return status[appsv1.StatefulSetCondition]{
		generation: &s.Status.ObservedGeneration, conditions: &s.Status.Conditions, keepsGeneration: isOperated(s),
		read: func(c appsv1.StatefulSetCondition) condition {
			return condition{string(c.Type), c.Reason, c.Message, c.LastTransitionTime}
		},
		write: func(c condition) appsv1.StatefulSetCondition {
			return appsv1.StatefulSetCondition{
				Type: appsv1.StatefulSetConditionType(c.kind), Status: corev1.ConditionTrue, Reason: c.reason,
				Message: c.message, LastTransitionTime: c.since,
			}
		},
	}
}

func (s statefulSet) StatusOverride() workload.StatusOverride { return s.status().statusOverride() }
func (s statefulSet) OverrideStatus(n workload.StatusOverride, _ time.Time) {
	s.status().overrideStatus(n)
	if n.Revision != "" && s.Strategy().Type == workload.OnDelete {
		// An operator deletes each pod that lacks this revision, and would go on doing so for the whole hold.
		s.Status.UpdateRevision = n.Revision
	}
}

func (d daemonSet) status() status[appsv1.DaemonSetCondition] {
	return status[appsv1.DaemonSetCondition]{
		generation: &d.Status.ObservedGeneration, conditions: &d.Status.Conditions, keepsGeneration: isOperated(d),
		read: func(c appsv1.DaemonSetCondition) condition {
			return condition{string(c.Type), c.Reason, c.Message, c.LastTransitionTime}
		},
		write: func(c condition) appsv1.DaemonSetCondition {
			return appsv1.DaemonSetCondition{
				Type: appsv1.DaemonSetConditionType(c.kind), Status: corev1.ConditionTrue, Reason: c.reason,
				Message: c.message, LastTransitionTime: c.since,
			}
		},
	}
}

func (d daemonSet) StatusOverride() workload.StatusOverride { return d.status().statusOverride() }
func (d daemonSet) OverrideStatus(n workload.StatusOverride, _ time.Time) {
	d.status().overrideStatus(n)
}

func (d deployment) status() status[appsv1.DeploymentCondition] {
	return status[appsv1.DeploymentCondition]{
		generation: &d.Status.ObservedGeneration, conditions: &d.Status.Conditions,
		read: func(c appsv1.DeploymentCondition) condition {
			return condition{string(c.Type), c.Reason, c.Message, c.LastTransitionTime}
		},
		write: func(c condition) appsv1.DeploymentCondition {
			return appsv1.DeploymentCondition{
				Type: appsv1.DeploymentConditionType(c.kind), Status: corev1.ConditionTrue, Reason: c.reason,
				Message: c.message, LastTransitionTime: c.since,
			}
		},
	}
}

func (d deployment) StatusOverride() workload.StatusOverride { return d.status().statusOverride() }

// OverrideStatus shows a failure as a progress deadline too, because kubectl and Argo CD know no other.
func (d deployment) OverrideStatus(n workload.StatusOverride, now time.Time) {
	showedFailure := d.StatusOverride().Reason == workload.OverrideFailed
	d.status().overrideStatus(workload.StatusOverride{})
	observed, failed := d.Status.ObservedGeneration, n.Reason == workload.OverrideFailed
	if c := d.progressing(failed); c != nil {
		overrideProgress(c, n, showedFailure, now)
	}
	d.status().overrideStatus(n)
	if failed && !d.looksReadyToHelm3(n) {
		d.Status.ObservedGeneration = observed
		// Ansible reads only counts. No autoscaler or budget reads this one.
		d.Status.UnavailableReplicas = max(d.Status.UnavailableReplicas, 1)
	}
}

// progressing returns the Progressing condition, to be changed. It is nil if there is none and none is needed.
func (d deployment) progressing(needed bool) *appsv1.DeploymentCondition {
	conditions := slices.Clone(d.Status.Conditions)
	at := slices.IndexFunc(conditions, func(c appsv1.DeploymentCondition) bool {
		return c.Type == appsv1.DeploymentProgressing
	})
	switch {
	case at >= 0:
	case needed:
		at, conditions = len(conditions), append(conditions, appsv1.DeploymentCondition{Type: appsv1.DeploymentProgressing})
	default:
		return nil
	}
	d.Status.Conditions = conditions
	return &conditions[at]
}

func overrideProgress(c *appsv1.DeploymentCondition, n workload.StatusOverride, showedFailure bool, now time.Time) {
	switch {
	case n.Reason == workload.OverrideFailed:
		*c = appsv1.DeploymentCondition{
			Type: c.Type, Status: corev1.ConditionFalse, Reason: workload.DeadlineExceeded,
			Message: workload.MessagePrefix + n.Message,
		}
		return
	case c.Reason == workload.DeadlineExceeded && (showedFailure || n.Held):
		c.Status, c.Reason, c.Message = corev1.ConditionTrue, workload.ReplicaSetUpdated, "The release goes on."
		c.LastUpdateTime = metav1.NewTime(now)
	}
	c.LastUpdateTime = n.LastProgress(c.LastUpdateTime, now)
}

// looksReadyToHelm3 reports whether Helm 3 may be waiting, and would call the failed Deployment done. It reads no
// condition, only observedGeneration and how many new pods are ready.
func (d deployment) looksReadyToHelm3(n workload.StatusOverride) bool {
	_, isHelms := d.Annotations["meta.helm.sh/release-name"]
	return isHelms && (!n.Held || d.Replicas() == 0)
}
