package unused

import (
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/argo"
)

const (
	kindReplicaSet = "ReplicaSet"
	kindJob        = "Job"
	atZero         = "it is scaled to zero"
)

func init() {
	rules = append(rules,
		rule{kind: workload.KindDeployment, aliases: []string{"deploy"}, judge: deployments},
		rule{kind: workload.KindStatefulSet, aliases: []string{"sts"}, judge: statefulSets},
		rule{kind: workload.KindDaemonSet, aliases: []string{"ds"}, judge: daemonSets},
		rule{kind: kindReplicaSet, aliases: []string{"rs"}, judge: replicaSets},
		rule{kind: kindJob, judge: jobs},
	)
	keepers = append(keepers, keeper{kinds: scalable, keep: autoscaled})
}

func deployments(s *snapshot) (verdicts []verdict) {
	kept := s.kept(workload.KindDeployment)
	for _, d := range list[appsv1.Deployment](s, s.namespace) {
		// Knative's own autoscaler takes its Deployments to zero.
		_, knative := d.Labels["serving.knative.dev/revision"]
		verdicts = append(verdicts,
			judged(d, ptr.Deref(d.Spec.Replicas, 1) == 0, atZero, knative || kept.has(workload.KindDeployment, d)))
	}
	return verdicts
}

func statefulSets(s *snapshot) (verdicts []verdict) {
	kept := s.kept(workload.KindStatefulSet)
	for _, set := range list[appsv1.StatefulSet](s, s.namespace) {
		verdicts = append(verdicts,
			judged(set, ptr.Deref(set.Spec.Replicas, 1) == 0, atZero, kept.has(workload.KindStatefulSet, set)))
	}
	return verdicts
}

func daemonSets(s *snapshot) (verdicts []verdict) {
	for _, d := range list[appsv1.DaemonSet](s, s.namespace) {
		// Until its controller has looked, every DaemonSet is on no node.
		nowhere := d.Status.ObservedGeneration >= d.Generation && d.Status.DesiredNumberScheduled == 0 &&
			d.Status.NumberMisscheduled == 0
		verdicts = append(verdicts, judged(d, nowhere, "it runs on no node", false))
	}
	return verdicts
}

func replicaSets(s *snapshot) (verdicts []verdict) {
	kept := s.kept(kindReplicaSet)
	for _, rs := range list[appsv1.ReplicaSet](s, s.namespace) {
		empty := ptr.Deref(rs.Spec.Replicas, 1) == 0 && rs.Status.Replicas == 0
		// One that has an owner is rollback history.
		verdicts = append(verdicts,
			judged(rs, empty, "it has no pods and no owner", len(rs.OwnerReferences) > 0 || kept.has(kindReplicaSet, rs)))
	}
	return verdicts
}

func jobs(s *snapshot) (verdicts []verdict) {
	kept := s.kept(kindJob)
	for _, job := range list[batchv1.Job](s, s.namespace) {
		var reason string
		for _, c := range job.Status.Conditions {
			if c.Status == corev1.ConditionTrue {
				reason = map[batchv1.JobConditionType]string{
					batchv1.JobComplete: "it has completed", batchv1.JobFailed: "it has failed",
				}[c.Type]
			}
			if reason != "" {
				break
			}
		}
		verdicts = append(verdicts, verdict{object: job, reason: reason, kept: kept.has(kindJob, job)})
	}
	return verdicts
}

var scalable = []string{workload.KindDeployment, workload.KindStatefulSet, argo.KindRollout, kindReplicaSet}

// autoscaled keeps the targets of autoscalers that can go to zero. A plain one cannot: a person scaled its target.
func autoscaled(s *snapshot, kept refs) {
	for _, hpa := range list[autoscalingv2.HorizontalPodAutoscaler](s, s.namespace) {
		if ptr.Deref(hpa.Spec.MinReplicas, 1) == 0 || metav1.GetControllerOf(hpa) != nil {
			kept[ref{hpa.Spec.ScaleTargetRef.Kind, hpa.Namespace, hpa.Spec.ScaleTargetRef.Name}] = true
		}
	}
}
