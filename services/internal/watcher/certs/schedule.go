package certs

import "time"

// schedule says when a certificate is renewed, and when it is first served.
// A stored certificate may have been made with another lifetime, so its own end counts too.
type schedule struct {
	issued   time.Time
	lifetime time.Duration
}

// renewAt is halfway through the life of the certificate, which expires at ends.
func (s schedule) renewAt(ends time.Time) time.Time {
	return s.issued.Add(min(s.lifetime, ends.Sub(s.issued)) / 2)
}

// serveAt gives the API server time to learn of the certificate, and comes well before the previous one expires.
func (s schedule) serveAt(previousEnds time.Time) time.Time {
	return s.issued.Add(min(s.lifetime/4, previousEnds.Sub(s.issued)/2))
}

// Recheck returns how often to look for a new certificate.
func Recheck(lifetime time.Duration) time.Duration { return min(lifetime/40, 10*time.Second) }
