package reconcile

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/inventory"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// revert writes the last good template back. The release that follows has the cause rollback.
func (p *pass) revert(ctx context.Context, head *v1alpha1.Release) error {
	at := slices.IndexFunc(p.revisions, func(r workload.Revision) bool { return r.Hash == head.Status.GoodPodHash })
	if at < 0 {
		p.Recorder.Eventf(p.reference(), corev1.EventTypeWarning, "RollbackImpossible",
			"revision %s is gone: raise revisionHistoryLimit", head.Status.GoodPodHash)
		return nil
	}
	good, err := p.revisionTemplate(ctx, p.revisions[at].Name)
	if err != nil {
		return err
	}
	live, err := p.Inventory.LiveWorkload(ctx, p.key)
	if err != nil || live == nil || workload.Digest(live.Template()) != workload.Digest(p.workload.Template()) {
		return err
	}
	holder := live.Object()
	if r, ok := live.(*argo.Rollout); ok && r.Referent != nil {
		holder = r.Referent
	}
	before, _ := holder.DeepCopyObject().(client.Object)
	*live.Template() = *good
	return hold.Rewrite(ctx, p.Client, before, holder)
}

func (p *pass) revisionTemplate(ctx context.Context, name string) (*corev1.PodTemplateSpec, error) {
	key := client.ObjectKey{Namespace: p.key.Namespace, Name: name}
	if p.key.Kind == workload.KindDeployment || p.key.Kind == workload.KindRollout {
		rs := &appsv1.ReplicaSet{}
		if err := p.Inventory.Live.Get(ctx, key, rs); err != nil {
			return nil, fmt.Errorf("read the last good ReplicaSet: %w", err)
		}
		return inventory.ReplicaSetTemplate(rs), nil
	}
	revision := &appsv1.ControllerRevision{}
	if err := p.Inventory.Live.Get(ctx, key, revision); err != nil {
		return nil, fmt.Errorf("read the last good ControllerRevision: %w", err)
	}
	return workload.ControllerRevisionTemplate(revision)
}
