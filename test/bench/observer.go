package bench

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/tools/cache"
)

// mark is a step of a release that shows in the cluster.
type mark string

func ungated(image string) mark    { return mark("a pod of " + image + " without a gate") }
func live(image string) mark       { return mark(image + " live") }
func podExited(task string) mark   { return mark(task + " pod exited") }
func jobComplete(task string) mark { return mark(task + " Job complete") }

// stall only turns a hang into a failure.
const stall = 15 * time.Minute

// observer times the marks of one namespace's releases. The floor and Bookend are timed by the same watches.
type observer struct {
	mu      sync.Mutex
	moments map[step]*moment
}

type step struct {
	workload string
	mark     mark
}

type moment struct {
	at      time.Time
	reached chan struct{}
}

// observe watches until ctx ends.
func (s *site) observe(ctx context.Context, namespace string) (*observer, error) {
	o := &observer{moments: map[step]*moment{}}
	factory := informers.NewSharedInformerFactoryWithOptions(s.kube, 0, informers.WithNamespace(namespace))
	for _, informer := range []cache.SharedIndexInformer{
		factory.Apps().V1().Deployments().Informer(), factory.Batch().V1().Jobs().Informer(),
		factory.Core().V1().Pods().Informer(),
	} {
		if _, err := informer.AddEventHandler(o.handler()); err != nil {
			return nil, err
		}
	}
	factory.Start(ctx.Done())
	factory.WaitForCacheSync(ctx.Done())
	return o, ctx.Err()
}

func (o *observer) handler() cache.ResourceEventHandler {
	return cache.ResourceEventHandlerFuncs{AddFunc: o.see, UpdateFunc: func(_, obj any) { o.see(obj) }}
}

func (o *observer) see(obj any) {
	switch v := obj.(type) {
	case *appsv1.Deployment:
		onlyNew := v.Status.Replicas == 1 && v.Status.UpdatedReplicas == 1 && v.Status.AvailableReplicas == 1
		if v.Status.ObservedGeneration == v.Generation && onlyNew {
			o.note(v.Name, live(v.Spec.Template.Spec.Containers[0].Image))
		}
	case *batchv1.Job:
		name := strings.Split(v.Name, "-")
		isComplete := func(c batchv1.JobCondition) bool { return c.Type == batchv1.JobComplete }
		if slices.ContainsFunc(v.Status.Conditions, isComplete) {
			o.note(name[0], jobComplete(name[1]))
		}
	case *corev1.Pod:
		switch name := strings.Split(v.Name, "-"); {
		case v.Status.Phase == corev1.PodSucceeded:
			o.note(name[0], podExited(name[1]))
		case v.Labels["app"] != "" && len(v.Spec.SchedulingGates) == 0:
			o.note(name[0], ungated(v.Spec.Containers[0].Image))
		}
	}
}

func (o *observer) moment(workload string, m mark) *moment {
	o.mu.Lock()
	defer o.mu.Unlock()
	key := step{workload, m}
	if o.moments[key] == nil {
		o.moments[key] = &moment{reached: make(chan struct{})}
	}
	return o.moments[key]
}

// note keeps the first time of a mark. Each mark has one goroutine that notes it.
func (o *observer) note(workload string, m mark) {
	if moment := o.moment(workload, m); moment.at.IsZero() {
		moment.at = time.Now()
		close(moment.reached)
	}
}

// await returns once the workload has reached each of the marks.
func (o *observer) await(ctx context.Context, workload string, marks ...mark) error {
	ctx, cancel := context.WithTimeout(ctx, stall)
	defer cancel()
	for _, m := range marks {
		select {
		case <-o.moment(workload, m).reached:
		case <-ctx.Done():
			return fmt.Errorf("wait for %s: %s: %w", workload, m, ctx.Err())
		}
	}
	return nil
}

// between returns the time from one mark to another. Both must have been awaited.
func (o *observer) between(workload string, from, to mark) time.Duration {
	return o.moment(workload, to).at.Sub(o.moment(workload, from).at)
}
