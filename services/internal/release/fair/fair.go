// Package fair has the rule by which namespaces take turns at a pool of runners.
//
// Runners take requests in the order of the stream. So only the first few requests of each namespace are published, and
// the rest wait in their Releases until those are claimed. A namespace's request then has only a few of each other
// namespace's before it.
package fair

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Width is how many unclaimed requests a namespace may have in the stream, for each pool. It is below a runner's
// default concurrency, and enough to keep free runners busy while claims are on their way.
const Width = 8

// Request is one that waits for a runner.
type Request struct {
	Workload    workload.Key
	Owner       types.UID
	Pool, RunID string
	Deadline    time.Time
}

// Lines has each namespace's requests in the order of their arrival. It is safe for concurrent use.
type Lines struct {
	width       int
	mu          sync.Mutex
	byNamespace map[string][]Request
}

// NewLines returns empty lines, from which this many requests are published at a time.
func NewLines(width int) *Lines { return &Lines{width: width, byNamespace: map[string][]Request{}} }

// Join puts a request in line, unless it is there. It reports whether the request may be published.
func (l *Lines) Join(r Request) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	var ahead int
	for _, other := range l.byNamespace[r.Workload.Namespace] {
		if other.RunID == r.RunID {
			return ahead < l.width
		}
		if other.Pool == r.Pool {
			ahead++
		}
	}
	l.byNamespace[r.Workload.Namespace] = append(l.byNamespace[r.Workload.Namespace], r)
	return ahead < l.width
}

// Leave takes some requests out of a namespace's line, and returns those whose turn that brings.
func (l *Lines) Leave(namespace string, leaves func(Request) bool) (next []Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	line, was, is := l.byNamespace[namespace], map[string]int{}, map[string]int{}
	rest := line[:0]
	for _, r := range line {
		was[r.Pool]++
		if leaves(r) {
			continue
		}
		is[r.Pool]++
		rest = append(rest, r)
		if was[r.Pool] > l.width && is[r.Pool] <= l.width {
			next = append(next, r)
		}
	}
	l.byNamespace[namespace] = rest
	if len(rest) == 0 {
		delete(l.byNamespace, namespace)
	}
	return next
}
