// Package window says when deployments are allowed.
//
// A window goes by what the clocks in its time zone show. So an hour that comes twice in autumn counts twice, and
// hours that start in the one that spring leaves out start when the clocks have jumped.
package window

import (
	"fmt"
	"slices"
	"time"
	_ "time/tzdata" // The image has no time zones of its own.
)

const (
	day = 24 * time.Hour
	// horizonYears is how far ahead a change is looked for.
	horizonYears = 5
)

// ErrNeverOpens is for a window that stays closed as far as anyone plans.
var ErrNeverOpens = fmt.Errorf("it never opens in the next %d years", horizonYears)

// Window is a window's definition, read.
type Window struct {
	zone    *time.Location
	hours   []hours
	freezes []freeze
}

// hours count from midnight on each of their days. They end after 24 hours if they cross midnight.
type hours struct {
	days     [7]bool
	from, to time.Duration
}

// freeze has the times that clocks show, as if they were in UTC. So has every time here that is called wall.
type freeze struct {
	start, end time.Time
	reason     string
}

// State is how a window stands at one time.
type State struct {
	Open bool
	// Until is when that changes, in the window's zone. It is zero if it never does.
	Until time.Time
	// Frozen is set if it is closed by a freeze, which may have a Reason.
	Frozen bool
	Reason string
}

// At returns how the window stands.
func (w *Window) At(now time.Time) State {
	now = now.In(w.zone)
	s := State{Open: w.isOpen(wallOf(now))}
	if f := w.freezeAt(wallOf(now)); f != nil {
		s.Frozen, s.Reason = true, f.reason
	}
	for t, horizon := now, now.AddDate(horizonYears, 0, 0); t.Before(horizon); {
		t = w.nextBoundary(t)
		if w.isOpen(wallOf(t)) != s.Open {
			s.Until = t
			break
		}
	}
	return s
}

// Describe says why a window is closed, and when it opens.
func (s State) Describe() string {
	closed := "the window is closed"
	if s.Frozen {
		closed = "deployments are frozen"
	}
	if s.Reason != "" {
		closed += " (" + s.Reason + ")"
	}
	return fmt.Sprintf("%s until %s %s", closed, s.Until.Format("Mon 2006-01-02 15:04"), s.Until.Location())
}

func wallOf(t time.Time) time.Time {
	_, offset := t.Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

func (w *Window) freezeAt(wall time.Time) *freeze {
	for i := range w.freezes {
		if f := &w.freezes[i]; !wall.Before(f.start) && wall.Before(f.end) {
			return f
		}
	}
	return nil
}

func (w *Window) isOpen(wall time.Time) bool {
	today, sinceMidnight := wall.Weekday(), wall.Sub(wall.Truncate(day))
	allowed := len(w.hours) == 0 || slices.ContainsFunc(w.hours, func(h hours) bool {
		fromYesterday := h.days[(today+6)%7] && sinceMidnight+day < h.to
		return fromYesterday || h.days[today] && h.from <= sinceMidnight && sinceMidnight < h.to
	})
	return allowed && w.freezeAt(wall) == nil
}

// nextBoundary returns the first time after t at which the window could change.
func (w *Window) nextBoundary(t time.Time) time.Time {
	wall := wallOf(t)
	midnight, step := wall.Truncate(day), day
	consider := func(boundary time.Time) {
		if boundary.After(wall) {
			step = min(step, boundary.Sub(wall))
		}
	}
	consider(midnight.Add(day))
	for _, h := range w.hours {
		consider(midnight.Add(h.from))
		consider(midnight.Add(h.to % day))
	}
	for _, f := range w.freezes {
		consider(f.start)
		consider(f.end)
	}
	if _, clocksChange := t.ZoneBounds(); clocksChange.After(t) {
		step = min(step, clocksChange.Sub(t))
	}
	return t.Add(step)
}
