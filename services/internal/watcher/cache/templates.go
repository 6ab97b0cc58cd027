package cache

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// RevisionTemplate reads the whole template of one of the workload's revisions from the API server.
func (i *Inventory) RevisionTemplate(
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
func (i *Inventory) HasCopy(ctx context.Context, rel *v1alpha1.Release) bool {
	return i.Source.Get(ctx, client.ObjectKeyFromObject(rel), &appsv1.ControllerRevision{}) == nil
}

// TemplateOf reads the template of one of the workload's releases from the API server. It is nil if that is gone.
func (i *Inventory) TemplateOf(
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
	template, err := i.RevisionTemplate(ctx, workload.KeyOf(v.Workload), revision.Name)
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return rollback.Recover(rel, template, v.Workload.Template()), nil
}

// GoodTemplate returns what a workload gets in place of a template that was rolled back.
// It is nil if the good template is gone, or may not come back.
func (i *Inventory) GoodTemplate(ctx context.Context, v release.View) (*corev1.PodTemplateSpec, error) {
	switch good := rollback.Good(v.History); {
	case good == nil:
		return nil, nil
	case decide.SameButRestart(good.Spec.Template, workload.Describe(v.Workload.Template())):
		return v.Workload.Template(), nil
	case v.History.Head().Status.Irreversible != "":
		return nil, nil
	default:
		return i.TemplateOf(ctx, v, good)
	}
}
