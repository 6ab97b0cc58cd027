package simulator

import (
	"context"
	"errors"
	"maps"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// cluster is the API server as the watcher writes to it.
type cluster struct{ *watcher }

func (c cluster) CreateRelease(_ context.Context, rel *v1alpha1.Release) error {
	return c.write(func() error {
		if c.api.find("Release", rel.Name) != nil {
			return apierrors.NewAlreadyExists(schema.GroupResource{Resource: "Release"}, rel.Name)
		}
		c.putRelease(rel)
		return nil
	})
}

// putRelease stores a copy, and gives rel what the API server adds.
func (c cluster) putRelease(rel *v1alpha1.Release) {
	stored := rel.DeepCopy()
	c.api.put(stored)
	rel.UID, rel.ResourceVersion, rel.CreationTimestamp = stored.UID, stored.ResourceVersion, stored.CreationTimestamp
}

func (c cluster) UpdateStatus(_ context.Context, rel *v1alpha1.Release) error {
	return c.write(func() error {
		_, err := c.api.unchanged(rel)
		if err == nil {
			c.putRelease(rel)
		}
		return err
	})
}

func (c cluster) SetFinalizer(ctx context.Context, rel *v1alpha1.Release, wanted bool) error {
	rel.Finalizers = nil
	if wanted {
		rel.Finalizers = []string{v1alpha1.Finalizer}
	}
	return c.UpdateStatus(ctx, rel)
}

func (c cluster) DeleteRelease(_ context.Context, rel *v1alpha1.Release) error {
	return c.write(func() error {
		if stored := c.api.find("Release", rel.Name); stored != nil && stored.GetUID() == rel.UID {
			c.api.remove(stored)
		}
		return nil
	})
}

func (c cluster) StoreLease(_ context.Context, lease *coordinationv1.Lease) error {
	return c.write(func() error {
		if _, err := c.api.unchanged(lease); err != nil && (lease.ResourceVersion != "" || !apierrors.IsNotFound(err)) {
			return err
		}
		c.api.put(lease)
		return nil
	})
}

func (c cluster) StorePodTemplate(_ context.Context, pod *corev1.PodTemplate) error {
	return c.write(func() error {
		c.runner.containers[pod.Name] = pod.Template.Spec.Containers[0]
		return nil
	})
}

func (c cluster) KeepTemplate(_ context.Context, kept *appsv1.ControllerRevision) error {
	return c.write(func() error {
		if c.api.find("ControllerRevision", kept.Name) == nil {
			c.api.put(kept)
		}
		return nil
	})
}

// edit changes a workload that is still as it was read.
func (c cluster) edit(w workload.Workload, change func(old client.Object, next workload.Workload) error) error {
	return c.write(func() error {
		stored, err := c.api.unchanged(w.Object())
		if err != nil {
			return err
		}
		return change(stored, kinds.Wrap(clone(stored)))
	})
}

func (c cluster) Annotate(ctx context.Context, w workload.Workload, annotations hold.Annotations) error {
	return c.edit(w, func(old client.Object, next workload.Workload) error {
		annotations.Strategy = hold.AnnotationsOf(old).Strategy
		if !c.api.webhooksOn() {
			// With admission off, the watcher takes the pin off itself.
			_, err := hold.Repin(hold.Request{Old: w, Next: next}, hold.Annotations{})
			return errors.Join(err, c.api.writeWorkload(ctx, old, next.Object(), workload.FieldManager))
		}
		annotations.Set(next.Object())
		if kinds.Named(w.Kind()).AnnotatedThroughStatus && hold.OnlyProgress(hold.AnnotationsOf(old), annotations) {
			c.api.put(next.Object())
			return nil
		}
		return c.api.writeWorkload(ctx, old, next.Object(), workload.FieldManager)
	})
}

func (c cluster) Steer(_ context.Context, w workload.Workload, changeStatus func(workload.Progressive)) error {
	return c.edit(w, func(_ client.Object, next workload.Workload) error {
		changeStatus(next.(workload.Progressive))
		c.api.put(next.Object())
		return nil
	})
}

func (c cluster) OverrideStatus(
	_ context.Context, w workload.Workload, n workload.StatusOverride, now time.Time,
) error {
	return c.edit(w, func(_ client.Object, next workload.Workload) error {
		next.OverrideStatus(n, now)
		c.api.put(next.Object())
		return nil
	})
}

func (c cluster) SetTemplate(ctx context.Context, w workload.Workload, template hold.NewTemplate) error {
	return c.edit(w, func(old client.Object, next workload.Workload) error {
		template.Set(next)
		return c.api.writeWorkload(ctx, old, next.Object(), workload.FieldManager)
	})
}

func (c cluster) Resize(_ context.Context, w workload.Workload, resize hold.Resize) error {
	return c.write(func() error {
		read := &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{Name: resize.Name, ResourceVersion: resize.ResourceVersion}}
		stored, err := c.api.unchanged(read)
		if err == nil {
			next := clone(stored.(*appsv1.ReplicaSet))
			next.Spec.Replicas = &resize.To
			maps.Copy(next.Annotations, resize.Annotations(w))
			c.api.put(next)
		}
		return err
	})
}

// SwitchService is for blue-green Rollouts, which no story has.
func (cluster) SwitchService(context.Context, string, hold.Switch) error {
	return errors.ErrUnsupported
}

func (c cluster) Ungate(_ context.Context, pod *corev1.Pod) error {
	return c.write(func() error {
		if stored, exists := c.api.find("Pod", pod.Name).(*corev1.Pod); exists && stored.UID == pod.UID &&
			story.Gated(stored) {
			next := stored.DeepCopy()
			next.Spec.SchedulingGates = nil
			c.api.put(next)
		}
		return nil
	})
}

func (c cluster) DeletePod(_ context.Context, pod *corev1.Pod) error {
	return c.write(func() error {
		stored, err := c.api.unchanged(pod)
		if err == nil {
			c.deletePod(stored.(*corev1.Pod))
		}
		return client.IgnoreNotFound(err)
	})
}
