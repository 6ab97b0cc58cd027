package rollback

import (
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Request is a write to the object that has a workload's template.
type Request struct {
	Old, Next    workload.Workload
	FieldManager string
	// Typed is merge.Typed.
	Typed func(*corev1.PodTemplateSpec) (*typed.TypedValue, error)
}

// ChangesTemplate is false for a restart.
func (r Request) ChangesTemplate() bool {
	return !decide.SameButRestart(workload.Describe(r.Old.Template()), workload.Describe(r.Next.Template()))
}

// Repeats reports whether the request asks for the failed template again. The two may differ in fields that the request
// leaves alone, and that are no part of what was deployed:
//
//   - The failed template removed the field, and the rollback brought it back. No manifest states it now, so it stays.
//   - Another writer keeps the field, as a reloader keeps its checksum.
func (r Request) Repeats(failed *corev1.PodTemplateSpec) (bool, error) {
	differing, added, failedErr := r.compareWith(failed)
	changed, _, liveErr := r.compareWith(r.Old.Template())
	deployed, err := r.deployedFields()
	if err := errors.Join(failedErr, liveErr, err); err != nil {
		return false, fmt.Errorf("compare the template with one that was rolled back: %w", err)
	}
	if differing.Empty() {
		// The comparison ignores the order of a list, but a fix may be no more than another order of variables.
		return workload.Digest(failed) == workload.Digest(r.Next.Template()), nil
	}
	leftOver := added.Difference(deployed)
	if kinds.Named(r.Next.Kind()).AtomicLists {
		// Whoever states such a list states all that is in it.
		leftOver = leftOver.RecursiveDifference(deployed.Leaves())
	}
	excused := leftOver.Union(r.otherWritersFields().Difference(deployed)).Difference(changed)
	return differing.Difference(excused).Empty(), nil
}

// compareWith returns the fields in which the requested template differs from another, and those that only it has.
func (r Request) compareWith(other *corev1.PodTemplateSpec) (differing, added *fieldpath.Set, _ error) {
	from, fromErr := r.Typed(other)
	to, err := r.Typed(r.Next.Template())
	if err := errors.Join(fromErr, err); err != nil {
		return nil, nil, err
	}
	c, err := from.Compare(to)
	if err != nil {
		return nil, nil, err
	}
	return c.Added.Union(c.Modified).Union(c.Removed).Leaves(), c.Added.Leaves(), nil
}

// deployedFields returns those that the deploy tools state. A deploy tool is any writer that has set an image.
func (r Request) deployedFields() (*fieldpath.Set, error) {
	fields := &fieldpath.Set{}
	for _, m := range workload.Managers(r.Next.Object()) {
		if r.deploys(m.Name) && m.Name != workload.FieldManager {
			fields = fields.Union(m.Fields)
		}
	}
	// A client-side apply manages only the fields that it has changed, but it records its whole manifest.
	if r.clientSideTemplate() == nil {
		return fields, nil
	}
	manifest, err := r.Typed(r.clientSideTemplate())
	if err != nil {
		return nil, err
	}
	stated, err := manifest.ToFieldSet()
	if err != nil {
		return nil, err
	}
	return fields.Union(stated), nil
}

func (r Request) otherWritersFields() *fieldpath.Set {
	fields := &fieldpath.Set{}
	for _, m := range workload.Managers(r.Old.Object()) {
		if !r.deploys(m.Name) && m.Name != r.FieldManager {
			fields = fields.Union(m.Fields)
		}
	}
	return fields
}

// deploys looks at both versions, because the request may take the image over from another manager.
func (r Request) deploys(manager string) bool {
	all := slices.Concat(workload.Managers(r.Old.Object()), workload.Managers(r.Next.Object()))
	return slices.ContainsFunc(all, func(m workload.Manager) bool { return m.Name == manager && m.OwnsImage() })
}

// clientSideTemplate returns nil if the request's tool applies server-side, or if no manifest is recorded.
func (r Request) clientSideTemplate() *corev1.PodTemplateSpec {
	if workload.AppliedBy(r.Next.Object(), r.FieldManager) != nil {
		return nil
	}
	return workload.LastAppliedTemplate(r.Next.Object())
}

// ComesFromDeployer reports whether a request that leaves the template as it is says that it wants that template.
// An autoscaler or `kubectl annotate` says no such thing.
func (r Request) ComesFromDeployer() bool {
	if manifest := r.clientSideTemplate(); manifest != nil {
		// With the same manifest as before, the tool worked its patch out just before the rollback.
		return workload.Digest(manifest) != workload.Digest(workload.LastAppliedTemplate(r.Old.Object()))
	}
	return r.deploys(r.FieldManager)
}
