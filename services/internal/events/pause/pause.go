// Package pause waits between two tries.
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
