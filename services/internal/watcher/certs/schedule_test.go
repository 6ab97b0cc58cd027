package certs

import (
	"testing"
	"time"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

const day = 24 * time.Hour

var issued = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

func TestACertificateIsRenewedAtHalfOfTheShorterLife(t *testing.T) {
	for name, c := range map[string]struct{ madeWith, lifetime, want time.Duration }{
		"the same lifetime":  {40 * day, 40 * day, 20 * day},
		"a longer lifetime":  {40 * day, 400 * day, 20 * day},
		"a shorter lifetime": {400 * day, 40 * day, 20 * day},
	} {
		rt.Equal(t, name, schedule{issued, c.lifetime}.renewAt(issued.Add(c.madeWith)).Sub(issued), c.want)
	}
	rt.Equal(t, "with no time on record, it is due", schedule{lifetime: day}.renewAt(issued).Before(issued), true)
}

func TestACertificateIsServedBeforeThePreviousOneExpires(t *testing.T) {
	for name, c := range map[string]struct{ previousHasLeft, lifetime, want time.Duration }{
		"renewed on time":    {20 * day, 40 * day, 10 * day},
		"renewed late":       {2 * day, 40 * day, day},
		"a longer lifetime":  {20 * day, 400 * day, 10 * day},
		"a shorter lifetime": {200 * day, 40 * day, 10 * day},
	} {
		rt.Equal(t, name, schedule{issued, c.lifetime}.serveAt(issued.Add(c.previousHasLeft)).Sub(issued), c.want)
	}
}
