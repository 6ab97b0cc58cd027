package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	coordinationv1 "k8s.io/api/coordination/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lock"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
)

// lockRetry is how soon a Lease is looked at again if the cache did not show its holder.
const lockRetry = time.Second

// takeLock returns nil once the attempt has the lock, and until then its wait.
func (l preparer) takeLock(ctx context.Context, name, runID string) (*pb.Wait, error) {
	queue, err := l.Inventory.Releases.Queue(ctx, name)
	if err != nil {
		return nil, err
	}
	wait := &pb.Wait{
		Reason: decide.WaitLock, Message: "it is next for lock " + lock.Name(name), Lock: name,
		Timeout: durationpb.New(l.Settings.LockTimeout),
	}
	// Other releases take an attempt as ended unless its Release has a claim on the lock. So store the claim first, and
	// take the Lease in a later session.
	claim, ahead := lock.QueueOf(name, l.History).Find(runID), queue.Ahead(runID)
	if isHeld := ahead != nil && queue[0].Since.IsZero(); claim != nil && !isHeld {
		ahead, err = l.takeLease(ctx, *claim, ahead)
		if ahead == nil {
			return nil, err
		}
	}
	if ahead != nil {
		wait.Message = ahead.Describe(l.Key.Namespace)
	}
	return wait, nil
}

// takeLease returns nil if it could, or else the claim that comes first. ahead is the one that the cache shows, if any.
func (l preparer) takeLease(ctx context.Context, claim lock.Claim, ahead *lock.Claim) (*lock.Claim, error) {
	lease := &coordinationv1.Lease{}
	lease.Namespace, lease.Name = l.Namespace, lock.LeaseName(claim.Lock)
	if err := l.Inventory.Live.Get(ctx, client.ObjectKeyFromObject(lease), lease); client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("read the Lease of lock %s: %w", claim.Lock, err)
	}
	switch key, runID := lock.LastHolder(lease); {
	case runID == claim.RunID:
		// This attempt took the Lease before, but its request was then not stored. It still has the lock, even if another
		// claim has come before it in the queue since.
	case ahead != nil:
		return ahead, nil
	case runID != "":
		histories, err := l.Inventory.Releases.LiveHistories(ctx, key)
		if err != nil {
			return nil, err
		}
		queue := lock.QueueOf(claim.Lock, slices.Collect(maps.Values(histories))...)
		if holder := queue.Find(runID); holder != nil {
			l.WakeIn(lockRetry)
			// It has the Lease, so it goes first even if its Release still shows it as waiting.
			l.Enqueue(holder.Workload)
			return holder, nil
		}
	}
	ns, err := l.Inventory.Namespace(ctx, l.Key.Namespace, cache.Cached)
	if err != nil {
		return nil, err
	}
	lock.Take(lease, claim, ns, l.Clock.Now())
	if err := l.Cluster.StoreLease(ctx, lease); err != nil {
		return nil, fmt.Errorf("take lock %s: %w", claim.Lock, err)
	}
	return nil, nil
}

// leaveQueues gives up the release's places in the queues of locks. It cannot start a task now, and must not hold
// others up.
func (d *Draft) leaveQueues() {
	for _, claim := range lock.ClaimsOf(d.Release) {
		if !claim.Since.IsZero() {
			d.Apply(&pb.Fact{Kind: &pb.Fact_Prepared{Prepared: &pb.Prepared{RunId: claim.RunID, Wait: &pb.Wait{
				Reason: decide.WaitObject, Message: "its workload's template cannot be read, or has changed",
				Timeout: durationpb.New(d.Status.Limits.Deploy.Duration),
			}}}})
		}
	}
}
