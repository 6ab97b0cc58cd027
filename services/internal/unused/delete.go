package unused

import (
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ErrChanged says that an object was left, because it is no longer as it was found.
var ErrChanged = errors.New("it has changed, gone or come into use since it was found")

// Delete judges the object again, and deletes it only if it is still unused and has not changed at all.
func Delete(ctx context.Context, c client.Client, f Finding, dryRun bool) error {
	var filter Filter
	if f.Namespace != "" {
		filter.Namespaces = []string{f.Namespace}
	}
	now := Scan(ctx, c, []string{f.Kind}, filter)
	if err := errors.Join(now.Failures...); err != nil {
		return err
	}
	if !slices.ContainsFunc(now.Findings, func(again Finding) bool { return again.object.GetUID() == f.object.GetUID() }) {
		return ErrChanged
	}
	options := []client.DeleteOption{
		client.Preconditions{UID: new(f.object.GetUID()), ResourceVersion: new(f.object.GetResourceVersion())},
		// A Job's pods would be left behind.
		client.PropagationPolicy(metav1.DeletePropagationBackground),
	}
	if dryRun {
		options = append(options, client.DryRunAll)
	}
	err := c.Delete(ctx, f.object, options...)
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
		return ErrChanged
	}
	return err
}
