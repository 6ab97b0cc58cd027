package reconcile

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// memo saves repeated work on one workload. Losing it, as a restart does, costs a repeat and changes no decision.
type memo struct {
	// published is, for each Release, the sequence number up to which its outbox is in the stream.
	published   map[types.UID]int64
	publishedAt time.Time
	// draft is the current release with decisions that were put off.
	draft *draft
	// staleMark is since when the workload's status annotation has been behind.
	staleMark time.Time
	// endedJobs have yet to get their TTL.
	endedJobs []endedJob
	// patched is the resourceVersion of the workload that the last patch replaced.
	patched string
	// handled are the gated pods that were ungated or deleted, while the cache still shows them.
	handled map[types.UID]bool
	// earlyPin is when a pin was first seen for a template that has not come.
	earlyPin time.Time
	// wait is the message of the current wait, since when it holds, and whether kubectl describe shows it.
	wait      string
	waitSince time.Time
	announced bool
}

// ownerGone keeps only what the Releases that are left need.
func (m *memo) ownerGone(releasesLeft bool) {
	if *m = (memo{published: m.published, publishedAt: m.publishedAt}); !releasesLeft {
		clear(m.published)
	}
}

func (e *Engine) takeMemo(key workload.Key) *memo {
	e.mu.Lock()
	defer e.mu.Unlock()
	if m := e.memos[key]; m != nil {
		return m
	}
	return &memo{published: map[types.UID]int64{}}
}

func (e *Engine) keepMemo(key workload.Key, m *memo) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(m.published)+len(m.endedJobs) == 0 && m.draft == nil && m.staleMark.IsZero() && m.patched == "" &&
		len(m.handled) == 0 && m.earlyPin.IsZero() && m.wait == "" {
		delete(e.memos, key)
	} else {
		e.memos[key] = m
	}
}
