package reconcile

import (
	"context"
	"errors"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/hold"
)

const (
	// maxOutbox keeps a Release well inside etcd's limit while NATS is away. Past it only people move the release on.
	maxOutbox = 256
	// patience is how long past its deadline an attempt is left open while the stream cannot say what became of it.
	patience = 5 * time.Minute
)

// step offers the release every fact there is, until none leads to anything.
func (p *pass) step(ctx context.Context, d *draft) error {
	if d.Status.State == "" {
		return errors.New("the release has not begun")
	}
	defer p.wakeForDeadlines(d)
	if err := p.recoverFromLostStream(d); err != nil {
		return err
	}
	full := d.Status.Unpublished(p.memo.published[d.UID]) > maxOutbox
	if p.current && !full {
		if err := p.offerPlan(ctx, d); err != nil {
			return err
		}
		if err := p.offerObservation(ctx, d); err != nil {
			return err
		}
	}
	p.offerUsage(d)
	p.answerActions(d)
	for _, r := range p.reports {
		d.apply(r.fact)
	}
	defer p.noteStream(d)
	for seen := -1; seen < len(d.events) && !full; {
		seen = len(d.events)
		if p.current {
			if err := errors.Join(p.offerObservation(ctx, d), p.requestDue(ctx, d)); err != nil {
				return err
			}
		}
		p.expire(ctx, d)
	}
	return nil
}

func (p *pass) wakeForDeadlines(d *draft) {
	switch next := decide.NextWake(d.Release); {
	case next.IsZero():
	case time.Until(next) < -time.Second:
		// It is overdue, and what it waits for is away.
		p.wakeIn(time.Second)
	default:
		p.wakeAt(next.Add(time.Millisecond))
	}
}

func (p *pass) offerPlan(ctx context.Context, d *draft) error {
	if !decide.WantsPlan(&d.Status) {
		return nil
	}
	planned, err := p.plan(ctx)
	if err == nil {
		d.apply(&pb.Fact{Kind: &pb.Fact_Plan{Plan: planned.Plan}})
	}
	return err
}

func (p *pass) offerObservation(ctx context.Context, d *draft) (err error) {
	var o *pb.Observation
	if p.app != nil {
		o = p.observeMembers()
	} else {
		o = p.observeWorkload(d)
		o.App, err = p.appGate(ctx, d.Release)
	}
	if err == nil {
		d.apply(&pb.Fact{Kind: &pb.Fact_Observation{Observation: o}})
	}
	return err
}

func (p *pass) observeWorkload(d *draft) *pb.Observation {
	o := p.workload.Progress()
	o.PodHash, o.Replicas = p.workload.PodHash(p.revisions), p.workload.Replicas()
	if p.epoch.get() == "" && len(p.unpublished(d.Release))+len(d.events) > 0 {
		// While NATS is away an autoscaler would fill the outbox. The net change is published later.
		o.Replicas = d.Status.Progress.Replicas
	}
	// A pinned StatefulSet looks complete, and any other pin is about to change the generation.
	o.Live = o.GetLive() && !hold.MarksOf(p.workload.Object()).Pinned()
	if decide.Holding(&d.Status) && !p.history.Admits(o.GetPodHash()) && p.workload.Template().Spec.NodeName == "" {
		for _, pod := range p.pods {
			if pod.Hash == o.GetPodHash() && pod.Hash != "" && !hold.Gated(pod.Pod) {
				o.SlippedPod = pod.Name
			}
		}
	}
	return o
}

func (p *pass) answerActions(d *draft) {
	for _, action := range d.Spec.Actions[min(len(d.Status.Answers), len(d.Spec.Actions)):] {
		verdict := d.apply(&pb.Fact{Kind: &pb.Fact_Action{Action: decide.ActionToProto(action)}})[0]
		d.Status.Answers = append(d.Status.Answers, v1alpha1.Answer{
			Accepted: verdict.Type() == subject.ReleaseActed, Message: verdict.Data.GetMessage(),
		})
	}
}

// expire lets deadlines pass, but first asks the stream about overdue attempts: a late delivery is no reason to fail one.
func (p *pass) expire(ctx context.Context, d *draft) {
	if next := decide.NextWake(d.Release); next.IsZero() || time.Now().Before(next) {
		return
	}
	for _, attempt := range decide.OutstandingAttempts(d.Release) {
		if overdue := time.Since(attempt.Deadline); overdue >= 0 && !p.lookUp(ctx, d, attempt.Subject) && overdue < patience {
			return
		}
	}
	d.apply(&pb.Fact{Kind: &pb.Fact_Tick{Tick: &pb.Tick{}}})
}

// lookUp offers what the stream has on an attempt, and reports whether that is all there is to know.
func (p *pass) lookUp(ctx context.Context, d *draft, request subject.Subject) bool {
	if p.epoch.get() == "" || !p.flushed() {
		return false
	}
	for _, filter := range []string{request.ResultFilter(), request.As(subject.TaskStarted).String()} {
		found, err := p.Bus.Last(ctx, filter)
		if err != nil {
			return false
		}
		if found == nil {
			continue
		}
		if fact, err := reportFact(*found); err == nil {
			d.apply(fact)
			break
		}
	}
	return true
}
