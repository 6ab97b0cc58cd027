package bench

import (
	"context"
	"errors"
	"time"

	dto "github.com/prometheus/client_model/go"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	apiRequests       = "bookend_api_requests_total"
	admissionDuration = "bookend_admission_duration_seconds"
	argoLook          = 5 * time.Second
)

// admission offers pods of a template that passed. As dry runs they reach the webhook, and wake nothing else.
func admission(ctx context.Context, r *report) error {
	return onBookend(ctx, func(s *site) error {
		pod, err := s.releasedPod(ctx, "admission")
		if err != nil {
			return err
		}
		start := time.Now()
		before, err := scrape(ctx, s.watcher)
		if err != nil {
			return err
		}
		for range 2000 {
			answer, err := s.kube.CoreV1().Pods(pod.Namespace).Create(ctx, pod,
				metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
			if err != nil {
				return err
			}
			if len(answer.Spec.SchedulingGates) > 0 {
				return errors.New("a pod of a template that passed was gated")
			}
		}
		after, err := scrape(ctx, s.watcher)
		if err != nil {
			return err
		}
		// This cluster lacks Argo's CRD, which the watcher looks for whatever else it does.
		looks := min(after.sum(apiRequests, "code", "404")-before.sum(apiRequests, "code", "404"),
			float64(time.Since(start)/argoLook+1))
		r.none("API calls for 2,000 pods of a known template", after.sum(apiRequests, "")-before.sum(apiRequests, "")-looks)
		r.p99("  their p99 in the handler", after.podAdmissions())
		return s.writeStatuses(ctx, r, pod.Namespace)
	})
}

// writeStatuses writes the status of a settled workload, as its controller does whenever a pod changes.
func (s *site) writeStatuses(ctx context.Context, r *report, namespace string) error {
	deployments := s.kube.AppsV1().Deployments(namespace)
	settled, err := deployments.Get(ctx, workloadName(0), metav1.GetOptions{})
	if err != nil {
		return err
	}
	before, err := scrape(ctx, s.watcher)
	if err != nil {
		return err
	}
	settled.Status.UnavailableReplicas++
	for range 200 {
		_, err := deployments.UpdateStatus(ctx, settled, metav1.UpdateOptions{DryRun: []string{metav1.DryRunAll}})
		if err != nil {
			return err
		}
	}
	after, err := scrape(ctx, s.watcher)
	r.none("Admission calls for 200 writes of a settled workload's status", after.admissions()-before.admissions())
	return err
}

func (m metrics) admissions() (calls float64) {
	for _, series := range m[admissionDuration].GetMetric() {
		calls += float64(series.GetHistogram().GetSampleCount())
	}
	return calls
}

// releasedPod makes one release, and returns another pod such as its ReplicaSet would ask for.
func (s *site) releasedPod(ctx context.Context, namespace string) (*corev1.Pod, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d, err := s.drive(ctx, namespace)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(d.install(ctx, workloadName(0)), s.awaitSettled(ctx)); err != nil {
		return nil, err
	}
	pods, err := s.kube.CoreV1().Pods(namespace).List(ctx, metav1.ListOptions{LabelSelector: "app"})
	if err != nil {
		return nil, err
	}
	first := pods.Items[0]
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: namespace, GenerateName: first.GenerateName, Labels: first.Labels, OwnerReferences: first.OwnerReferences,
		},
		Spec: deployment(workloadName(0)).Spec.Template.Spec,
	}, nil
}

func (m metrics) podAdmissions() *dto.Histogram {
	for _, series := range m[admissionDuration].GetMetric() {
		if label(series, "webhook") == "pods" {
			return series.GetHistogram()
		}
	}
	return nil
}

// p99 adds the bound of the bucket that the 99th percentile falls in.
func (r *report) p99(what string, h *dto.Histogram) {
	entry := row{what: what, bookend: "past every bucket", target: "≤ 10 ms"}
	for _, bucket := range h.GetBucket() {
		if bucket.GetCumulativeCount()*100 >= h.GetSampleCount()*99 {
			bound := time.Duration(min(bucket.GetUpperBound(), stall.Seconds()) * float64(time.Second))
			entry.bookend, entry.met = "≤ "+duration(bound), bound <= 10*time.Millisecond
			break
		}
	}
	r.add(entry)
}
