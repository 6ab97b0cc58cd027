package reconcile

import (
	"context"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/services/internal/app"
	"github.com/bookend-dev/bookend/services/internal/inventory"
	"github.com/bookend-dev/bookend/services/internal/kinds"
	"github.com/bookend-dev/bookend/services/internal/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// pass is one look at one workload. It starts from what is stored, so any pass may be cut short or repeated.
type pass struct {
	*Engine
	key  workload.Key
	memo *memo
	// reports are from runners. Those left at the end were not acknowledged, and go back in the inbox.
	reports []report
	// keepReports is set when what follows from them may not be stored yet.
	keepReports bool
	// wake is when the workload next needs a pass, if nothing else happens.
	wake time.Time

	workload  workload.Workload
	namespace *corev1.Namespace
	history   inventory.History
	revisions workload.Revisions
	pods      []inventory.Pod
	// current is set when the workload's template is that of the last release in history.
	current bool
	planned *plan.Plan

	// For an app these stand in place of workload, revisions and pods.
	app     *app.App
	members []member
}

func (p *pass) run(ctx context.Context) error {
	if p.key.Kind == workload.KindApp {
		return p.runApp(ctx)
	}
	w, known, err := p.readWorkload(ctx)
	if !known {
		return err
	}
	histories, err := p.Inventory.Histories(ctx, p.key)
	if err != nil {
		return err
	}
	var errs []error
	for uid, history := range histories {
		if w == nil || uid != w.Object().GetUID() {
			p.history = history
			errs = append(errs, p.retire(ctx))
		}
	}
	if w == nil {
		p.memo.ownerGone(len(histories) > 0)
	} else {
		p.workload, p.history = w, histories[w.Object().GetUID()]
		errs = append(errs, p.follow(ctx))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return p.acknowledge(ctx)
}

// readWorkload returns nil for a workload that is gone or going. known is false if there is no telling.
func (p *pass) readWorkload(ctx context.Context) (w workload.Workload, known bool, err error) {
	if p.key.Kind == workload.KindRollout && !p.Inventory.HasRollouts() {
		w, err = p.Inventory.LiveWorkload(ctx, p.key)
		return nil, w == nil && err == nil, err
	}
	if w, err = p.Inventory.Workload(ctx, p.key); w != nil && w.Object().GetDeletionTimestamp() != nil {
		w = nil
	}
	return w, err == nil, err
}

func (p *pass) follow(ctx context.Context) (err error) {
	if p.namespace, err = p.Inventory.Namespace(ctx, p.key.Namespace); err != nil {
		return err
	}
	if p.revisions, err = p.Inventory.Revisions(ctx, p.workload); err != nil {
		return err
	}
	if p.pods, err = p.Inventory.Pods(ctx, p.workload, p.revisions); err != nil {
		return err
	}
	if p.memo.patched != p.workload.Object().GetResourceVersion() {
		p.memo.patched = ""
	}
	exit, err := p.exit(ctx)
	if err != nil {
		return err
	}
	if exit != nil {
		return p.unmanage(ctx, exit)
	}

	d, err := p.currentRelease(ctx)
	if d == nil {
		p.keepReports = len(p.history) > 0
		return errors.Join(err, p.flush(ctx))
	}
	// What was decided before a failure is still stored.
	stepErr := errors.Join(err, p.step(ctx, d))
	if err := p.commitWhenDue(ctx, d); err != nil {
		return errors.Join(err, p.flush(ctx))
	}
	p.announceWait()
	return errors.Join(stepErr, p.enforce(ctx), p.flush(ctx), p.prune(ctx))
}

func (p *pass) plan(ctx context.Context) (*plan.Plan, error) {
	if p.planned != nil {
		return p.planned, nil
	}
	var planned plan.Plan
	var err error
	if p.app != nil {
		planned, err = p.Inventory.AppPlan(ctx, p.app, p.namespace, p.DefaultMode)
	} else {
		planned, err = p.Inventory.Plan(ctx, p.workload, p.namespace, p.DefaultMode)
	}
	if err == nil {
		p.planned = &planned
	}
	return p.planned, err
}

func ignoreAbsent(err error) error {
	if kinds.Absent(err) {
		return nil
	}
	return err
}

func (p *pass) wakeAt(t time.Time) {
	if !t.IsZero() && (p.wake.IsZero() || t.Before(p.wake)) {
		p.wake = t
	}
}

func (p *pass) wakeIn(d time.Duration) { p.wakeAt(time.Now().Add(d)) }
