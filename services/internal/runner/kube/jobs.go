package kube

import (
	"context"
	"fmt"
	"io"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/cache"
)

const (
	jobs = "jobs"
	pods = "pods"

	// expiredDeadline is the shortest that Kubernetes allows, in seconds.
	expiredDeadline = 1
	// timedOutDeadline has the same effect, and tells a later runner that the task had not ended by itself.
	timedOutDeadline = 2
)

// PodTemplate reads one.
func (c *Client) PodTemplate(ctx context.Context, namespace, name string) (*corev1.PodTemplate, error) {
	return read[corev1.PodTemplate](ctx, c.core.Get().Namespace(namespace).Resource("podtemplates").Name(name))
}

// CreateJob creates it in its namespace.
func (c *Client) CreateJob(ctx context.Context, job *batchv1.Job) error {
	return c.batch.Post().Namespace(job.Namespace).Resource(jobs).Body(job).Do(ctx).Error()
}

// Job reads one.
func (c *Client) Job(ctx context.Context, namespace, name string) (*batchv1.Job, error) {
	return read[batchv1.Job](ctx, c.batch.Get().Namespace(namespace).Resource(jobs).Name(name))
}

// PodsOf lists the pods that the Job selects.
func (c *Client) PodsOf(ctx context.Context, job *batchv1.Job) (*corev1.PodList, error) {
	return read[corev1.PodList](ctx, c.core.Get().Namespace(job.Namespace).Resource(pods).Param("labelSelector",
		metav1.FormatLabelSelector(job.Spec.Selector)))
}

// ExpireJob moves the Job's deadline into the past, and lets it make no more pods. The deadline alone would not do
// that, because it counts from the time at which a suspended Job is resumed.
func (c *Client) ExpireJob(ctx context.Context, namespace, name string) error {
	expire := fmt.Appendf(nil, `{"spec":{"activeDeadlineSeconds":%d,"parallelism":0}}`, expiredDeadline)
	return c.batch.Patch(types.MergePatchType).Namespace(namespace).Resource(jobs).Name(name).Body(expire).Do(ctx).Error()
}

// JobExpired reports whether the Job has the deadline that ExpireJob sets.
func JobExpired(job *batchv1.Job) bool {
	return job.Spec.ActiveDeadlineSeconds != nil && *job.Spec.ActiveDeadlineSeconds == expiredDeadline
}

// ExpirePod moves the pod's deadline into the past.
func (c *Client) ExpirePod(ctx context.Context, pod *corev1.Pod) error {
	expire := fmt.Appendf(nil, `{"spec":{"activeDeadlineSeconds":%d}}`, expiredDeadline)
	return c.core.Patch(types.MergePatchType).Namespace(pod.Namespace).Resource(pods).Name(pod.Name).
		Body(expire).Do(ctx).Error()
}

// Expired reports whether the pod has the deadline that ExpirePod sets.
func Expired(pod *corev1.Pod) bool {
	return pod.Spec.ActiveDeadlineSeconds != nil && *pod.Spec.ActiveDeadlineSeconds == expiredDeadline
}

// TimeOutPod stops a Job's pod and leaves it, with its log. The Job's own deadline would delete it, so that goes.
func (c *Client) TimeOutPod(ctx context.Context, job string, pod *corev1.Pod) error {
	stop := fmt.Appendf(nil, `{"spec":{"activeDeadlineSeconds":%d}}`, timedOutDeadline)
	err := c.core.Patch(types.MergePatchType).Namespace(pod.Namespace).Resource(pods).Name(pod.Name).
		Body(stop).Do(ctx).Error()
	if err != nil {
		return err
	}
	return c.batch.Patch(types.MergePatchType).Namespace(pod.Namespace).Resource(jobs).Name(job).
		Body([]byte(`{"spec":{"activeDeadlineSeconds":null}}`)).Do(ctx).Error()
}

// TimedOut reports whether the pod has the deadline that TimeOutPod sets.
func TimedOut(pod *corev1.Pod) bool {
	return pod.Spec.ActiveDeadlineSeconds != nil && *pod.Spec.ActiveDeadlineSeconds == timedOutDeadline
}

// Log streams the last lines of one of the pod's containers.
func (c *Client) Log(ctx context.Context, pod *corev1.Pod, container string, lines int64) (io.ReadCloser, error) {
	options := &corev1.PodLogOptions{Container: container, TailLines: &lines}
	return c.core.Get().Namespace(pod.Namespace).Resource(pods).Name(pod.Name).SubResource("log").VersionedParams(options,
		c.parameters).Stream(ctx)
}

// WatchJobs covers the Jobs of a scope that have these labels.
func (c *Client) WatchJobs(namespace, labels string) cache.ListerWatcher {
	return cache.NewFilteredListWatchFromClient(c.batch, jobs, namespace, func(o *metav1.ListOptions) {
		o.LabelSelector = labels
	})
}

// WatchPods covers the pods of a scope that have these labels.
func (c *Client) WatchPods(namespace, labels string) cache.ListerWatcher {
	return cache.NewFilteredListWatchFromClient(c.core, pods, namespace, func(o *metav1.ListOptions) {
		o.LabelSelector = labels
	})
}

// WatchEvents covers the Events of a scope that have these fields.
func (c *Client) WatchEvents(namespace, fields string) cache.ListerWatcher {
	return cache.NewFilteredListWatchFromClient(c.core, "events", namespace, func(o *metav1.ListOptions) {
		o.FieldSelector = fields
	})
}
