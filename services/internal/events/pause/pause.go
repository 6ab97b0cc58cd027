// Package pause waits between two tries, and wakes what waits.
package pause

import (
	"context"
	"time"
)

// For waits so long, and reports whether ctx still lasts.
func For(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

// Wake signals on a channel that has room for one, unless a signal is waiting there already.
func Wake(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Closed reports whether a channel that is only ever closed has been.
func Closed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
