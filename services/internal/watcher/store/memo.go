package store

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Memos keep a value for each key between its sessions. Losing one, as a restart does, must change no decision.
type Memos[T any] struct {
	mu    sync.Mutex
	byKey map[workload.Key]*T
}

// Take removes the key's memo and returns it, or a new one.
func (m *Memos[T]) Take(key workload.Key) *T {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer delete(m.byKey, key)
	if kept := m.byKey[key]; kept != nil {
		return kept
	}
	return new(T)
}

// Keep puts the memo back, unless it is empty.
func (m *Memos[T]) Keep(key workload.Key, memo *T, empty bool) {
	if empty {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.byKey == nil {
		m.byKey = map[workload.Key]*T{}
	}
	m.byKey[key] = memo
}

// memo saves repeated work on the Releases of one key.
type memo struct {
	// published is, for each Release, the sequence number up to which its outbox is in the stream.
	published   map[types.UID]int64
	publishedAt time.Time
	// deferred is the current release with decisions that are not stored yet, because they only inform.
	deferred *Draft
	wait     shownWait
	settling settling
	// searchAt is when to look whether the queued requests are still in the stream.
	searchAt time.Time
}

func (m *memo) isEmpty() bool {
	return len(m.published) == 0 && m.deferred == nil && m.wait.message == "" && m.settling == settling{} &&
		m.searchAt.IsZero()
}
