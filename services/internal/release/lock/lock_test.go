package lock_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"

	"github.com/bookend-dev/bookend/services/internal/release/lock"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func arriving(name string, after time.Duration, taken bool) *rt.Workload {
	w := rt.New(workload.KindDeployment, name, "pre=alter").LockTaken(taken)
	w.Now = w.Now.Add(after)
	return w.Deploy(1)
}

func TestTheHolderComesFirstAndThenEachInTheOrderOfArrival(t *testing.T) {
	late, early := arriving("a", time.Minute, true), arriving("b", time.Second, true)
	holder := arriving("c", time.Hour, false)
	queue := lock.QueueOf("shop/db", late.History, early.Wait(time.Minute).History, holder.History)
	var order string
	for _, claim := range queue {
		order += claim.Workload.Name
	}
	rt.Equal(t, "the order", order, "cba")
	rt.Equal(t, "ahead of the holder", queue.Ahead(queue[0].RunID), nil)
	rt.Equal(t, "a claim", queue.Find(queue[1].RunID), &queue[1])
	rt.Equal(t, "a stranger's claim", queue.Find("other"), nil)
	ahead := queue.Ahead(queue[1].RunID)
	rt.Equal(t, "the holder", []string{ahead.Describe("shop"), ahead.Describe("bank")}, []string{
		"lock db is held by task alter of deployment/c", "lock db is held by task alter of deployment/c in namespace shop",
	})
	rt.Equal(t, "further back", queue.Ahead(queue[2].RunID).Describe("shop"),
		"it is in the queue for lock db, behind task alter of deployment/b")
	rt.Equal(t, "ahead of a newcomer", queue.Ahead("other"), &queue[2])
	rt.Equal(t, "a ClusterTask's lock of the same name", len(lock.QueueOf("db", holder.History)), 0)
	rt.Equal(t, "between the two writes that start a release",
		len(lock.QueueOf("shop/db", holder.CreateRelease().History)), 1)
}

func TestAChangeOfALongQueueConcernsOnlyItsHeadAndTheClaimBehind(t *testing.T) {
	var queue lock.Queue
	for n := range 100 {
		queue = append(queue, lock.Claim{RunID: fmt.Sprint(n), Since: rt.Start.Add(time.Duration(n))})
	}
	gone := queue[50]
	rt.Equal(t, "those to look again", slices.Delete(slices.Clone(queue), 50, 51).Behind(gone),
		[]lock.Claim{queue[0], queue[1], queue[51]})
}

func TestALeaseNamesItsLastHolderAndChangesWithEachTake(t *testing.T) {
	claim, lease := lock.ClaimsOf(arriving("a", 0, true).History.Head())[0], &coordinationv1.Lease{}
	_, runID := lock.LastHolder(lease)
	rt.Equal(t, "a new Lease's holder", runID, "")
	for range 2 {
		lock.Take(lease, claim, rt.Catalog().Namespace, rt.Start)
	}
	key, runID := lock.LastHolder(lease)
	rt.Equal(t, "its holder", lock.Claim{Workload: key, RunID: runID},
		lock.Claim{Workload: claim.Workload, RunID: claim.RunID})
	rt.Equal(t, "its takes", *lease.Spec.LeaseTransitions, 2)
	rt.Equal(t, "two locks share a Lease", lock.LeaseName("db") == lock.LeaseName("shop/db"), false)
}
