package job

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	batchinformers "k8s.io/client-go/informers/batch/v1"
	coreinformers "k8s.io/client-go/informers/core/v1"
	"k8s.io/client-go/tools/cache"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/runner/kube"
)

const byRun = "run"

// watch follows every Job of the runner's pools with a few shared watches, so that a waiting Job costs next to nothing.
type watch struct {
	jobs, pods cache.SharedIndexInformer
	// warnings are the only record of a pod that a quota refused, a volume that will not mount, some evictions, and
	// a pod that its Job deleted while no runner was up.
	warnings []cache.SharedIndexInformer

	mu      sync.Mutex
	waiters map[string]chan struct{}
}

func startWatch(ctx context.Context, client *kube.Client, scope string, pools []string) (*watch, error) {
	ofPools := func(o *metav1.ListOptions) {
		o.LabelSelector = fmt.Sprintf("%s in (%s)", v1alpha1.PoolLabel, strings.Join(pools, ","))
	}
	index := cache.Indexers{byRun: func(obj any) ([]string, error) { return []string{runKey(obj)}, nil }}
	events := func(kind, reason string) cache.SharedIndexInformer {
		return coreinformers.NewFilteredEventInformer(client, scope, 0, maps.Clone(index), func(o *metav1.ListOptions) {
			o.FieldSelector = "reason=" + reason + ",involvedObject.kind=" + kind
		})
	}
	w := &watch{
		jobs: batchinformers.NewFilteredJobInformer(client, scope, 0, maps.Clone(index), ofPools),
		pods: coreinformers.NewFilteredPodInformer(client, scope, 0, maps.Clone(index), ofPools),
		warnings: []cache.SharedIndexInformer{
			events("Job", "FailedCreate"), events("Job", podDeleted),
			events("Pod", "FailedMount"), events("Pod", "FailedAttachVolume"), events("Pod", evicted),
		},
		waiters: map[string]chan struct{}{},
	}
	var synced []cache.InformerSynced
	for _, informer := range slices.Concat([]cache.SharedIndexInformer{w.jobs, w.pods}, w.warnings) {
		if err := informer.SetTransform(slim); err != nil {
			return nil, err
		}
		if _, err := informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc: w.wake, DeleteFunc: w.wake, UpdateFunc: func(_, obj any) { w.wake(obj) },
		}); err != nil {
			return nil, err
		}
		go informer.RunWithContext(ctx)
		synced = append(synced, informer.HasSynced)
	}
	if !cache.WaitForCacheSync(ctx.Done(), synced...) {
		return nil, fmt.Errorf("watch Jobs: %w", ctx.Err())
	}
	return w, nil
}

// runKey returns the namespace and name of the Job that an object is about.
func runKey(obj any) string {
	switch o := obj.(type) {
	case cache.DeletedFinalStateUnknown:
		return runKey(o.Obj)
	case *batchv1.Job:
		return o.Namespace + "/" + o.Name
	case *corev1.Pod:
		return o.Namespace + "/" + o.Labels[v1alpha1.RunLabel]
	case *corev1.Event:
		name := o.InvolvedObject.Name
		if o.InvolvedObject.Kind == "Pod" {
			// A Job's name leaves room for the suffix of its pod's.
			name = name[:max(0, strings.LastIndex(name, "-"))]
		}
		return o.Namespace + "/" + name
	}
	return ""
}

// slim keeps what a verdict reads. Finished Jobs stay for a day, and there may be many.
func slim(obj any) (any, error) {
	meta := func(m *metav1.ObjectMeta) metav1.ObjectMeta {
		return metav1.ObjectMeta{
			Namespace: m.Namespace, Name: m.Name, UID: m.UID, ResourceVersion: m.ResourceVersion,
			DeletionTimestamp: m.DeletionTimestamp,
		}
	}
	switch o := obj.(type) {
	case *batchv1.Job:
		*o = batchv1.Job{
			ObjectMeta: meta(&o.ObjectMeta), Spec: batchv1.JobSpec{
				Parallelism: o.Spec.Parallelism, Suspend: o.Spec.Suspend, ActiveDeadlineSeconds: o.Spec.ActiveDeadlineSeconds,
			},
			Status: batchv1.JobStatus{Conditions: o.Status.Conditions},
		}
	case *corev1.Pod:
		kept := corev1.Pod{ObjectMeta: meta(&o.ObjectMeta), Status: corev1.PodStatus{
			Phase: o.Status.Phase, Reason: o.Status.Reason, Message: o.Status.Message,
			ContainerStatuses: o.Status.ContainerStatuses, InitContainerStatuses: o.Status.InitContainerStatuses,
			Conditions: slices.DeleteFunc(o.Status.Conditions, func(c corev1.PodCondition) bool { return !tellsWhy(c) }),
		}}
		kept.Status.Conditions = slices.Clone(kept.Status.Conditions)
		kept.Labels = map[string]string{v1alpha1.RunLabel: o.Labels[v1alpha1.RunLabel]}
		kept.OwnerReferences = o.OwnerReferences
		kept.Annotations = map[string]string{v1alpha1.ContainersAnnotation: strings.Join(taskpod.Deciding(o), ",")}
		kept.Spec.Containers = []corev1.Container{{Name: taskpod.First(o)}}
		kept.Spec.ActiveDeadlineSeconds = o.Spec.ActiveDeadlineSeconds
		*o = kept
	case *corev1.Event:
		*o = corev1.Event{
			ObjectMeta: meta(&o.ObjectMeta), InvolvedObject: o.InvolvedObject, Reason: o.Reason, Message: o.Message,
		}
	}
	return obj, nil
}

func (w *watch) wake(obj any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	pause.Wake(w.waiters[runKey(obj)])
}

// subscribe returns a channel that hears of each change to the Job, its pod and their warnings.
func (w *watch) subscribe(key string) (<-chan struct{}, func()) {
	changed := make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.waiters[key] = changed
	return changed, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		delete(w.waiters, key)
	}
}

func indexed[T any](informer cache.SharedIndexInformer, key string) []*T {
	// The index exists, which is all that can fail.
	objects, _ := informer.GetIndexer().ByIndex(byRun, key)
	typed := make([]*T, len(objects))
	for i, obj := range objects {
		typed[i], _ = obj.(*T)
	}
	return typed
}

// state returns what is known of the Job. Its job is nil if the cache has none.
func (w *watch) state(key string) state {
	var s state
	if jobs := indexed[batchv1.Job](w.jobs, key); len(jobs) > 0 {
		s.job = jobs[0]
	}
	s.pods = indexed[corev1.Pod](w.pods, key)
	for _, informer := range w.warnings {
		s.warnings = append(s.warnings, indexed[corev1.Event](informer, key)...)
	}
	return s
}
