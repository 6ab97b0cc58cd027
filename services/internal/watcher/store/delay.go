package store

import "time"

const (
	leastDelay = time.Second
	// mostDelay is below the time after which NATS delivers a runner's report again.
	mostDelay          = 8 * time.Second
	roundTripsPerDelay = 25
)

// WriteDelay is how long a write waits if nothing but a reader depends on it. The next write often includes it, or
// makes it needless. On a busy API server that next write comes later, and saving one matters more.
func (s *Store) WriteDelay() time.Duration {
	return min(max(leastDelay, roundTripsPerDelay*time.Duration(s.lastWriteTook.Load())), mostDelay)
}

// clearDelay is how long published events stay in a Release. The next decision's write usually removes them sooner.
func (s *Store) clearDelay() time.Duration { return 5 * s.WriteDelay() }
