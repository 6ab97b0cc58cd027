package reconcile

import (
	"context"
	"sync"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/decide"
)

// A write that only informs waits for a while, in the hope that the next one carries it or makes it needless.
// The slower the API server, the longer: a release's steps slow down with it, and it has the least to spare then.
const (
	slackPerLatency = 100
	minSlack        = 250 * time.Millisecond
	maxSlack        = 30 * time.Second
)

// pace is how long the API server has lately taken to store a Release.
type pace struct {
	mu      sync.Mutex
	latency time.Duration
	at      time.Time
}

func (p *pace) observe(took time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.at) > maxSlack {
		p.latency = 0
	}
	p.latency, p.at = p.latency+(min(took, time.Second)-p.latency)/8, time.Now()
}

func (p *pace) slack() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return min(max(slackPerLatency*p.latency, minSlack), maxSlack)
}

// putOff reports whether a write that has been wanted since then should wait, for at least so long.
func (p *pass) putOff(since time.Time, least time.Duration) bool {
	due := since.Add(max(least, p.pace.slack()))
	if !time.Now().Before(due) {
		return false
	}
	p.wakeAt(due)
	return true
}

// informs reports whether nothing but a reader waits for this event of the release.
func informs(e event.Event, rel *v1alpha1.Release) bool {
	switch s := &rel.Status; e.Type() {
	case subject.WorkloadCreated, subject.ReleaseStarted:
		// Admission and apps act on any other beginning.
		return s.Reason == decide.WaitNoRevision && s.State == v1alpha1.StateHeld && s.App == "" && len(s.RunningHashes)+len(s.Inherited) == 0
	case subject.ReleaseWaiting:
		return s.Reason == decide.WaitNoRevision || s.Reason == decide.WaitTaskRunning || s.Reason == decide.WaitPods
	case subject.TaskRecorded:
		return e.Data.GetResult() == nil && e.Data.GetMessage() == ""
	}
	return false
}

// commitWhenDue keeps a draft that only informs for the next pass. If it is lost, its facts are offered again.
func (p *pass) commitWhenDue(ctx context.Context, d *draft) error {
	if d.err != nil || d.urgent || len(d.events) == 0 || !p.putOff(d.events[0].Time, 0) {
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
