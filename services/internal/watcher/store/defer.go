package store

import (
	"math"
	"sync"
	"time"
)

// A write that only informs is deferred, in the hope that the next write carries it or makes it needless.
// The more releases are moving, the longer it waits: their steps then take longer, and the API server has less to
// spare.
const (
	minDelay = 250 * time.Millisecond
	maxDelay = 30 * time.Second
	// busyRate is the decisions a second at which the delay is twice the least. It grows with their square.
	busyRate = 2
	// paceWindow is how soon the rate forgets, and so how often a deferred write looks again.
	paceWindow = 5 * time.Second
)

// pace is the recent rate of the decisions that could not wait.
type pace struct {
	mu   sync.Mutex
	rate float64
	at   time.Time
}

func (p *pace) rateAt(now time.Time) float64 {
	return p.rate * math.Exp(-now.Sub(p.at).Seconds()/paceWindow.Seconds())
}

func (p *pace) count(now time.Time) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rate, p.at = p.rateAt(now)+1/paceWindow.Seconds(), now
}

func (p *pace) delay(now time.Time) time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	load := p.rateAt(now) / busyRate
	return min(time.Duration(float64(minDelay)*(1+load*load)), maxDelay)
}

// Defer reports whether a write that has been wanted since then should still wait. It waits at least so long.
func (s *Session) Defer(since time.Time, least time.Duration) bool {
	now := s.Clock.Now()
	left := since.Add(max(least, s.pace.delay(now))).Sub(now)
	if left > 0 {
		s.WakeIn(min(left, paceWindow))
	}
	return left > 0
}
