package store

import (
	"maps"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// A write that only informs is deferred, in the hope that the next write carries it or makes it needless.
// The more releases are moving, the longer it waits: their steps then take longer, and the API server has less to
// spare.
const (
	minDelay = 250 * time.Millisecond
	maxDelay = 30 * time.Second
	// busy is the number of moving releases at which the delay is twice the least. It grows with their square.
	busy = 10
	// lookAgain is how often a deferred write asks whether the delay has become shorter.
	lookAgain = 5 * time.Second
)

// pace counts the moving releases: those that are not over, and took a step less than maxDelay ago.
type pace struct {
	mu       sync.Mutex
	lastStep map[types.UID]time.Time
	sweptAt  time.Time
}

func (p *pace) noteStep(rel *v1alpha1.Release, now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if isOver(rel) {
		delete(p.lastStep, rel.UID)
		return
	}
	if p.lastStep == nil {
		p.lastStep = map[types.UID]time.Time{}
	}
	p.lastStep[rel.UID] = now
}

func isOver(rel *v1alpha1.Release) bool { return rel.Status.State.Finished() || rel.Status.Ended != "" }

func (p *pace) delay(now time.Time) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now.Sub(p.sweptAt) >= time.Second {
		p.sweptAt = now
		maps.DeleteFunc(p.lastStep, func(_ types.UID, at time.Time) bool { return now.Sub(at) >= maxDelay })
	}
	load := float64(len(p.lastStep)) / busy
	return min(time.Duration(float64(minDelay)*(1+load*load)), maxDelay)
}

// Defer reports whether a write that has been wanted since then should still wait. It waits at least so long.
func (s *Session) Defer(since time.Time, least time.Duration) bool {
	now := s.Clock.Now()
	left := since.Add(max(least, s.pace.delay(now))).Sub(now)
	if left > 0 {
		s.WakeIn(min(left, lookAgain))
	}
	return left > 0
}
