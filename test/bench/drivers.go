package bench

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/test/lab"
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

// atOnce does the same for this many workloads.
func atOnce(ctx context.Context, count int, do func(ctx context.Context, name string) error) error {
	group, ctx := errgroup.WithContext(ctx)
	for n := range count {
		group.Go(func() error { return do(ctx, workloadName(n)) })
	}
	return group.Wait()
}

// install creates a Deployment that has no tasks yet, and returns once its pod is up.
func (d *driver) install(ctx context.Context, name string) error {
	free, plain := d.slot(), deployment(name)
	plain.Annotations = nil
	_, err := d.kube.AppsV1().Deployments(d.namespace).Create(ctx, plain, metav1.CreateOptions{})
	if free(); err != nil {
		return err
	}
	return d.await(ctx, name, live(lab.Busybox(1)))
}

// upgrade gives an installed Deployment the next image, and returns once its post Job is complete.
func (d *driver) upgrade(ctx context.Context, name string) error {
	start, image := d.floor, lab.Busybox(2)
	if d.watcher != nil {
		start = d.setImage
	}
	if err := start(ctx, name, image); err != nil {
		return err
	}
	if err := d.await(ctx, name, jobComplete(post), podExited(pre), ungated(image)); err != nil {
		return err
	}
	// Both marks come from one watch, so their order is the API server's.
	if d.between(name, podExited(pre), ungated(image)) < 0 {
		return fmt.Errorf("the pod of %s had no gate before its pre task ended", name)
	}
	return nil
}

// floor is no operator: it creates each object the instant that the one before it is done.
// Like Bookend, it goes on when the task's pod exits, which is a second before the Job is marked complete.
func (d *driver) floor(ctx context.Context, name, image string) error {
	if err := d.createJob(ctx, name, pre); err != nil {
		return err
	}
	if err := d.await(ctx, name, podExited(pre)); err != nil {
		return err
	}
	if err := d.setImage(ctx, name, image); err != nil {
		return err
	}
	if err := d.await(ctx, name, live(image)); err != nil {
		return err
	}
	return d.createJob(ctx, name, post)
}

func (d *driver) createJob(ctx context.Context, name, task string) error {
	defer d.slot()()
	_, err := d.kube.BatchV1().Jobs(d.namespace).Create(ctx, job(name, task), metav1.CreateOptions{})
	return err
}

func (d *driver) setImage(ctx context.Context, name, image string) error {
	defer d.slot()()
	return d.patchImage(ctx, d.namespace, name, image)
}

// patchImage also lists the tasks.
func (s *site) patchImage(ctx context.Context, namespace, name, image string) error {
	patch := fmt.Appendf(nil, `{"metadata": {"annotations": {"bookend.dev/pre": %q, "bookend.dev/post": %q}},
		"spec": {"template": {"spec": {"containers": [{"name": "app", "image": %q}]}}}}`, pre, post, image)
	deployments := s.kube.AppsV1().Deployments(namespace)
	_, err := deployments.Patch(ctx, name, types.StrategicMergePatchType, patch, metav1.PatchOptions{})
	return err
}

func (d *driver) slot() (free func()) {
	d.slots <- struct{}{}
	return func() { <-d.slots }
}
