package cache

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Templates reads whole pod templates, which the cache does not keep.
type Templates struct{ *Objects }

// OfRevision reads the whole template of one of the workload's revisions from the API server.
func (i *Templates) OfRevision(
	ctx context.Context, of workload.Key, name string,
) (*corev1.PodTemplateSpec, error) {
	kind := kinds.Named(of.Kind)
	revision := kind.Revisions.New()
	if err := i.Live.Get(ctx, client.ObjectKey{Namespace: of.Namespace, Name: name}, revision); err != nil {
		return nil, fmt.Errorf("read %s %s: %w", kind.Revisions, name, err)
	}
	template := kind.ReadRevision(revision).Template
	if template == nil {
		return nil, fmt.Errorf("%s %s has no template", kind.Revisions, name)
	}
	return template, nil
}

// HasCopy reports whether the cache shows that the release's template is kept.
func (i *Templates) HasCopy(ctx context.Context, rel *v1alpha1.Release) bool {
	return i.Source.Get(ctx, client.ObjectKeyFromObject(rel), &appsv1.ControllerRevision{}) == nil
}

// Of reads the template of one of the workload's releases from the API server. It is nil if that is gone.
func (i *Templates) Of(
	ctx context.Context, v release.View, rel *v1alpha1.Release,
) (*corev1.PodTemplateSpec, error) {
	kept := &appsv1.ControllerRevision{}
	if err := i.Live.Get(ctx, client.ObjectKeyFromObject(rel), kept); client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("read the template of release %s: %w", rel.Name, err)
	}
	if template := rollback.ReadCopy(rel, kept); template != nil {
		return template, nil
	}
	revision, found := v.Revisions.Find(rel.Status.PodHash)
	if !found {
		return nil, nil
	}
	template, err := i.OfRevision(ctx, workload.KeyOf(v.Workload), revision.Name)
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return rollback.Recover(rel, template, v.Workload.Template()), nil
}
