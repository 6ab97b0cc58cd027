package store

import "time"

// WriteDelay is how long a write waits if nothing but a reader depends on it. The next write often includes it, or
// makes it needless. It is well below the time after which NATS delivers a runner's report again.
const WriteDelay = time.Second

// Defer reports whether a write that has been wanted since then should still wait, and asks for a session at its end.
func (s *Session) Defer(since time.Time, delay time.Duration) bool {
	due := since.Add(delay)
	waits := s.Clock.Now().Before(due)
	if waits {
		s.WakeAt(due)
	}
	return waits
}
