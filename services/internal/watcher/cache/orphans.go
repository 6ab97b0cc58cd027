package cache

import (
	"context"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Orphans returns the pods that a new workload may adopt. Its controller decides which of them it does adopt.
func (i *Pods) Orphans(ctx context.Context, key workload.Key) (pods []release.Pod, _ error) {
	entries, err := i.orphanEntries(ctx, key)
	if err != nil {
		return nil, err
	}
	// The cache may still show a deleted workload of the same name as their owner.
	for _, entry := range append(entries, namesakes(key.Namespace, key.Name)) {
		candidates, err := i.activePods(ctx, entry)
		if err != nil {
			return nil, err
		}
		for _, pod := range candidates {
			if _, hash := NamesOf(pod); hash != "" {
				pods = append(pods, release.Pod{Pod: pod, Hash: hash})
			}
		}
	}
	return pods, nil
}

// orphanEntries returns the owner index's keys for the pods that workloads like this one have left behind.
func (i *Pods) orphanEntries(ctx context.Context, key workload.Key) (entries []string, _ error) {
	if kinds.Named(key.Kind).Revisions == workload.ControllerRevisions {
		return []string{orphans(key.Namespace)}, nil
	}
	// The pods of an orphaned ReplicaSet keep their owner.
	var sets appsv1.ReplicaSetList
	if err := i.Source.List(ctx, &sets, client.MatchingFields{byOwner: orphans(key.Namespace)}); err != nil {
		return nil, fmt.Errorf("list ReplicaSets: %w", err)
	}
	for n := range sets.Items {
		entries = append(entries, string(sets.Items[n].UID))
	}
	return entries, nil
}
