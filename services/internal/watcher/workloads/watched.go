package workloads

import (
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Watched has, for each enabled namespace, the time after which its workloads were certainly created under Bookend.
type Watched struct {
	mu    sync.Mutex
	since map[string]time.Time
}

// Note takes news of a namespace.
func (w *Watched) Note(ns *corev1.Namespace, c cache.Change, now time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.since == nil {
		w.since = map[string]time.Time{}
	}
	switch _, known := w.since[ns.Name]; {
	case c.New == nil || !plan.Enabled(ns):
		delete(w.since, ns.Name)
	case c.Old == nil && !c.Initial:
		// It was enabled from its start.
		w.since[ns.Name] = time.Time{}
	case !known:
		w.since[ns.Name] = now
	}
}

// Restart forgets the time before now, because Bookend was suspended in it.
func (w *Watched) Restart(now time.Time) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for name := range w.since {
		w.since[name] = now
	}
}

// sawCreation reports whether this process saw the namespace enabled before the object was created.
func (w *Watched) sawCreation(obj workload.Object) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	since, enabled := w.since[obj.GetNamespace()]
	return enabled && obj.GetCreationTimestamp().After(since)
}
