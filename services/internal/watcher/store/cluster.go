package store

import (
	"context"
	"fmt"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/patch"
)

// Cluster is every write that a reconcile makes. A method that takes a Release updates it to what was stored.
type Cluster interface {
	CreateRelease(context.Context, *v1alpha1.Release) error
	// UpdateStatus fails if the Release has changed since it was read, so a former leader cannot overwrite its successor.
	UpdateStatus(context.Context, *v1alpha1.Release) error
	SetFinalizer(ctx context.Context, rel *v1alpha1.Release, wanted bool) error
	// DeleteRelease also takes the finalizer off. It fails if the Release has changed since it was read,
	// because it may have events by then.
	DeleteRelease(context.Context, *v1alpha1.Release) error

	// StoreLease fails if the Lease has changed, or has been created, since it was read.
	StoreLease(context.Context, *coordinationv1.Lease) error
	StorePodTemplate(context.Context, *corev1.PodTemplate) error
	// KeepTemplate does nothing if the template is kept already.
	KeepTemplate(context.Context, *appsv1.ControllerRevision) error

	// Annotate, Steer, OverrideStatus and SetTemplate fail if the workload has changed since it was read.
	Annotate(context.Context, workload.Workload, hold.Annotations) error
	Steer(ctx context.Context, w workload.Workload, changeStatus func(workload.Progressive)) error
	OverrideStatus(context.Context, workload.Workload, workload.StatusOverride, time.Time) error
	SetTemplate(context.Context, workload.Workload, hold.NewTemplate) error
	// Resize fails if the ReplicaSet has changed since it was read.
	Resize(context.Context, workload.Workload, hold.Resize) error
	SwitchService(ctx context.Context, namespace string, to hold.Switch) error
	Ungate(context.Context, *corev1.Pod) error
	// DeletePod fails if the pod has changed since it was read.
	DeletePod(context.Context, *corev1.Pod) error
}

// APIServer returns the Cluster that a client writes to.
func APIServer(c client.Client) Cluster { return apiServer{c} }

type apiServer struct{ client client.Client }

func (a apiServer) CreateRelease(ctx context.Context, rel *v1alpha1.Release) error {
	return a.client.Create(ctx, rel, client.FieldOwner(workload.FieldManager))
}

func (a apiServer) UpdateStatus(ctx context.Context, rel *v1alpha1.Release) error {
	return a.client.Status().Update(ctx, rel, client.FieldOwner(workload.FieldManager))
}

func (a apiServer) SetFinalizer(ctx context.Context, rel *v1alpha1.Release, wanted bool) error {
	change := client.MergeFromWithOptions(rel.DeepCopy(), client.MergeFromWithOptimisticLock{})
	if wanted {
		controllerutil.AddFinalizer(rel, v1alpha1.Finalizer)
	} else {
		controllerutil.RemoveFinalizer(rel, v1alpha1.Finalizer)
	}
	return a.client.Patch(ctx, rel, change)
}

func (a apiServer) DeleteRelease(ctx context.Context, rel *v1alpha1.Release) error {
	rel = rel.DeepCopy()
	if controllerutil.ContainsFinalizer(rel, v1alpha1.Finalizer) {
		if err := a.SetFinalizer(ctx, rel, false); err != nil {
			return client.IgnoreNotFound(err)
		}
	}
	if rel.DeletionTimestamp != nil {
		return nil
	}
	unchanged := client.Preconditions{UID: &rel.UID, ResourceVersion: &rel.ResourceVersion}
	return client.IgnoreNotFound(a.client.Delete(ctx, rel, unchanged))
}

func (a apiServer) StoreLease(ctx context.Context, lease *coordinationv1.Lease) error {
	if lease.ResourceVersion == "" {
		return a.client.Create(ctx, lease)
	}
	return a.client.Update(ctx, lease)
}

func (a apiServer) StorePodTemplate(ctx context.Context, pod *corev1.PodTemplate) error {
	err := a.client.Create(ctx, pod)
	if apierrors.IsAlreadyExists(err) {
		return a.client.Update(ctx, pod)
	}
	return err
}

func (a apiServer) KeepTemplate(ctx context.Context, kept *appsv1.ControllerRevision) error {
	return client.IgnoreAlreadyExists(a.client.Create(ctx, kept))
}

func (a apiServer) Annotate(ctx context.Context, w workload.Workload, annotations hold.Annotations) error {
	return patch.Annotate(ctx, a.client, w, annotations)
}

func (a apiServer) Steer(ctx context.Context, w workload.Workload, changeStatus func(workload.Progressive)) error {
	next := w.Copy()
	progressive, _ := next.(workload.Progressive)
	changeStatus(progressive)
	return patch.Status(ctx, a.client, w, next)
}

func (a apiServer) OverrideStatus(
	ctx context.Context, w workload.Workload, n workload.StatusOverride, now time.Time,
) error {
	return patch.OverrideStatus(ctx, a.client, w, n, now)
}

func (a apiServer) SetTemplate(ctx context.Context, w workload.Workload, template hold.NewTemplate) error {
	next := w.Copy()
	template.Set(next)
	return patch.Rewrite(ctx, a.client, workload.TemplateHolder(w), workload.TemplateHolder(next))
}

func (a apiServer) Resize(ctx context.Context, w workload.Workload, resize hold.Resize) error {
	from := &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{
		Namespace: w.Object().GetNamespace(), Name: resize.Name, ResourceVersion: resize.ResourceVersion,
	}}
	to := from.DeepCopy()
	to.Annotations, to.Spec.Replicas = resize.Annotations(w), &resize.To
	return patch.UnderLock(ctx, a.client, from, to)
}

func (a apiServer) SwitchService(ctx context.Context, namespace string, to hold.Switch) error {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: to.Service}}
	change := client.MergeFrom(service.DeepCopy())
	service.Spec.Selector = map[string]string{to.Label: to.PodHash}
	if err := a.client.Patch(ctx, service, change, client.FieldOwner(workload.FieldManager)); err != nil {
		return fmt.Errorf("switch service %s to the pods that passed: %w", to.Service, err)
	}
	return nil
}

func (a apiServer) Ungate(ctx context.Context, pod *corev1.Pod) error {
	return patch.Ungate(ctx, a.client, pod)
}

func (a apiServer) DeletePod(ctx context.Context, pod *corev1.Pod) error {
	target := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}}
	err := a.client.Delete(ctx, target, client.Preconditions{UID: &pod.UID, ResourceVersion: &pod.ResourceVersion})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("delete pod %s: %w", pod.Name, err)
	}
	return nil
}
