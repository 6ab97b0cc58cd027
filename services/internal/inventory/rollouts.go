package inventory

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/argo"
	"github.com/bookend-dev/bookend/services/internal/kinds"
)

// argoRetry is how often a cluster without Rollouts, or without the right to read them, is asked again.
const argoRetry = 5 * time.Second

// AwaitRollouts starts to watch Rollouts as soon as the cluster has them and lets the watcher read them.
func (i *Inventory) AwaitRollouts(ctx context.Context) error {
	var last string
	for {
		err := i.StartRollouts(ctx)
		if err == nil {
			return nil
		}
		if err.Error() != last && ctx.Err() == nil {
			last = err.Error()
			level := slog.LevelWarn
			if kinds.Absent(err) {
				level = slog.LevelInfo
			}
			slog.Log(ctx, level, "not watching Argo Rollouts yet", "reason", err)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(argoRetry):
		}
	}
}

// StartRollouts returns nil once Rollouts are watched, or why they cannot be.
func (i *Inventory) StartRollouts(ctx context.Context) error {
	if i.argoReady.Load() {
		return nil
	}
	i.argoMu.Lock()
	defer i.argoMu.Unlock()
	if i.argoReady.Load() {
		return nil
	}
	if _, err := argo.List(ctx, i.Live, client.Limit(1)); err != nil {
		return err
	}
	if _, err := argo.ListExperiments(ctx, i.Live, client.Limit(1)); err != nil {
		return err
	}
	objects := []client.Object{argo.NewRollout().Object(), argo.NewExperiment()}
	for _, obj := range objects {
		informer, err := i.watch(ctx, obj)
		if err == nil && !toolscache.WaitForCacheSync(ctx.Done(), informer.HasSynced) {
			err = fmt.Errorf("read Rollouts: %w", ctx.Err())
		}
		if err != nil {
			for _, obj := range objects {
				// The next try starts afresh, whether or not there was an informer to remove.
				_ = i.cache.RemoveInformer(ctx, obj)
			}
			return err
		}
	}
	i.argoReady.Store(true)
	slog.Info("watching Argo Rollouts")
	// The changes that came before this point were heard while Rollouts could not be read.
	all, err := argo.List(ctx, i.cache)
	for _, r := range all {
		i.notify(Change{New: r.Object(), Initial: true})
	}
	return err
}

// HasRollouts reports whether Rollouts are watched.
func (i *Inventory) HasRollouts() bool { return i.argoReady.Load() }

// Referrers returns the Rollouts whose workloadRef is this Deployment.
func (i *Inventory) Referrers(ctx context.Context, deployment client.ObjectKey) ([]*argo.Rollout, error) {
	if !i.HasRollouts() {
		return nil, nil
	}
	return argo.List(ctx, i.cache, client.InNamespace(deployment.Namespace), client.MatchingFields{byReferent: deployment.Name})
}
