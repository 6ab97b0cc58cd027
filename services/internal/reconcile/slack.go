package reconcile

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/decide"
)

// A write that only informs waits for a while, in the hope that the next one carries it or makes it needless.
// The more releases are moving, the longer: each step of theirs then takes longer, and the API server has less to spare.
const (
	minSlack = 250 * time.Millisecond
	maxSlack = 30 * time.Second
	// busyRate is the decisions a second at which the slack is twice the least. It grows with their square.
	busyRate = 2
	// paceWindow is how soon the rate forgets, and so how often a write that waits looks again.
	paceWindow = 5 * time.Second
)

// pace is the recent rate of the decisions that could not wait.
type pace struct {
	mu   sync.Mutex
	rate float64
	at   time.Time
}

func (p *pace) current() float64 {
	return p.rate * math.Exp(-time.Since(p.at).Seconds()/paceWindow.Seconds())
}

func (p *pace) count() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rate, p.at = p.current()+1/paceWindow.Seconds(), time.Now()
}

func (p *pace) slack() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	load := p.current() / busyRate
	return min(time.Duration(float64(minSlack)*(1+load*load)), maxSlack)
}

// putOff reports whether a write that has been wanted since then should wait, for at least so long.
func (p *pass) putOff(since time.Time, least time.Duration) bool {
	left := time.Until(since.Add(max(least, p.pace.slack())))
	if left > 0 {
		p.wakeIn(min(left, paceWindow))
	}
	return left > 0
}

// informs reports whether nothing but a reader waits for this event of the release.
func informs(e event.Event, rel *v1alpha1.Release) bool {
	switch s := &rel.Status; e.Type() {
	case subject.ReleaseWaiting:
		return s.Reason == decide.WaitNoRevision || s.Reason == decide.WaitTaskRunning || s.Reason == decide.WaitPods
	case subject.TaskRecorded:
		return e.Data.GetResult() == nil && e.Data.GetMessage() == ""
	}
	return false
}

// commitWhenDue keeps a draft that only informs for the next pass. If it is lost, its facts are offered again.
func (p *pass) commitWhenDue(ctx context.Context, d *draft) error {
	if d.urgent || len(d.events) == 0 || !p.putOff(d.events[0].Time, 0) {
		return p.commit(ctx, d)
	}
	p.memo.draft, p.keepReports = d, true
	return nil
}

// draftOf goes on from the decisions that were put off, unless the Release has changed since.
func (p *pass) draftOf(rel *v1alpha1.Release) *draft {
	if d := p.memo.draft; d != nil && d.UID == rel.UID {
		if p.memo.draft = nil; d.ResourceVersion == rel.ResourceVersion {
			return d
		}
	}
	return newDraft(rel)
}
