package bench

import (
	"context"
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// inFlight bounds the driver's own requests, so that the API server queues none of them away.
const inFlight = 50

// driver makes releases in one namespace.
type driver struct {
	*site
	*observer
	namespace string
	slots     chan struct{}
}

// drive returns Bookend's driver where Bookend runs, and else the floor's. It watches until ctx ends.
func (s *site) drive(ctx context.Context, namespace string) (*driver, error) {
	if err := s.namespace(ctx, namespace); err != nil {
		return nil, err
	}
	d := &driver{site: s, namespace: namespace, slots: make(chan struct{}, inFlight)}
	var err error
	d.observer, err = s.observe(ctx, namespace)
	return d, err
}

// release returns once the workload's post Job is complete.
func (d *driver) release(ctx context.Context, name string) error {
	d.note(name, applied)
	start := d.floor
	if d.watcher != nil {
		start = d.createWorkload
	}
	if err := start(ctx, name); err != nil {
		return err
	}
	marks := []mark{jobComplete(post), jobCreated(pre), podExited(pre), ungated, live, podExited(post)}
	if err := d.await(ctx, name, marks...); err != nil {
		return err
	}
	// Both marks come from one watch, so their order is the API server's.
	if d.between(name, podExited(pre), ungated) < 0 {
		return fmt.Errorf("the pod of %s had no gate before its pre task ended", name)
	}
	return nil
}

// floor is no operator: it creates each object the instant that the one before it is done.
// Like Bookend, it goes on when the task's pod exits, which is a second before the Job is marked complete.
func (d *driver) floor(ctx context.Context, name string) error {
	if err := d.createJob(ctx, name, pre); err != nil {
		return err
	}
	if err := d.await(ctx, name, podExited(pre)); err != nil {
		return err
	}
	if err := d.createWorkload(ctx, name); err != nil {
		return err
	}
	if err := d.await(ctx, name, live); err != nil {
		return err
	}
	return d.createJob(ctx, name, post)
}

func (d *driver) createJob(ctx context.Context, name, task string) error {
	defer d.slot()()
	_, err := d.kube.BatchV1().Jobs(d.namespace).Create(ctx, job(name, task), metav1.CreateOptions{})
	return err
}

// createWorkload creates a Rollout on a cluster that has Argo's controller, and else a Deployment.
func (d *driver) createWorkload(ctx context.Context, name string) error {
	defer d.slot()()
	if d.Argo != nil {
		return d.Client.Create(ctx, rollout(d.namespace, name))
	}
	_, err := d.kube.AppsV1().Deployments(d.namespace).Create(ctx, deployment(name), metav1.CreateOptions{})
	return err
}

func (d *driver) slot() (free func()) {
	d.slots <- struct{}{}
	return func() { <-d.slots }
}

// handOffs returns the three times between one part of a release being done and the next being under way.
func (d *driver) handOffs(name string) [3]time.Duration {
	return [3]time.Duration{
		d.between(name, applied, jobCreated(pre)), d.between(name, podExited(pre), ungated),
		d.between(name, live, jobCreated(post)),
	}
}
