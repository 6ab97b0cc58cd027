package dryrun

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// visible shows the cluster as far as the user may see it. Without the right to list a kind, it finds none of that
// kind. Tasks and Releases are the exception: without those, a plan would say nothing true.
type visible struct {
	client.Reader
	hidden []string
}

func (v *visible) List(ctx context.Context, into client.ObjectList, opts ...client.ListOption) error {
	err := v.Reader.List(ctx, into, opts...)
	switch into.(type) {
	case *v1alpha1.TaskList, *v1alpha1.ReleaseList:
		return err
	}
	refusal, isAnswer := errors.AsType[*apierrors.StatusError](err)
	if !apierrors.IsForbidden(err) || !isAnswer || refusal.Status().Details == nil {
		return err
	}
	v.hidden = append(v.hidden, refusal.Status().Details.Kind)
	return nil
}

// Hidden names the kinds that the preview had to leave out.
func (r *Run) Hidden() []string {
	return slices.Compact(slices.Sorted(slices.Values(r.visible.hidden)))
}

// attachedBefore names the ClusterTasks that joined a release by themselves, and so probably join the next.
func attachedBefore(rel *v1alpha1.Release) (warnings []string) {
	for _, t := range rel.Status.Tasks {
		if t.Attached && t.Phase != v1alpha1.PhaseManual {
			warnings = append(warnings,
				fmt.Sprintf("its last release also had the ClusterTask %s as a %s task, which you may not read", t.Name, t.Phase))
		}
	}
	return warnings
}
