package store

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

const (
	// maxOutbox keeps a Release well inside etcd's limit while NATS is away. Past it only people move the release on.
	maxOutbox = 256
	// patience is how long past its deadline an attempt is left open while the stream cannot say what became of it.
	patience = 5 * time.Minute
)

// Facts are what was gathered about a workload or an app, for its current release.
type Facts struct {
	// Plan may be nil for a release that takes no more tasks.
	Plan *plan.Plan
	// Observe is asked again after each decision, because what matters depends on how far the release has come.
	Observe func(*v1alpha1.Release) *pb.Observation
	// Template is what fromWorkload tasks are made from.
	Template *corev1.PodTemplateSpec
}

// Decide offers the release every fact there is, until none leads to anything.
// facts is nil for a release that is no longer current: that hears only of people, runners and time.
func (l *Ledger) Decide(ctx context.Context, d *Draft, facts *Facts) error {
	defer l.wakeForDeadlines(d)
	if err := l.recoverFromLostStream(d); err != nil {
		return err
	}
	defer l.noteStream(d)
	full := d.Status.Unpublished(l.memo.published[d.UID]) > maxOutbox
	if facts != nil && !full {
		if decide.WantsPlan(&d.Status) {
			d.Apply(&pb.Fact{Kind: &pb.Fact_Plan{Plan: facts.Plan.Plan}})
		}
		l.offerObservation(d, facts)
	}
	l.offerUsage(d)
	d.answerActions()
	for _, r := range l.reports {
		d.Apply(r.Fact)
	}
	for seen := -1; seen < len(d.events) && !full; {
		seen = len(d.events)
		if facts != nil {
			l.offerObservation(d, facts)
			if err := l.requestDue(ctx, d, facts); err != nil {
				return err
			}
		}
		l.expire(ctx, d)
	}
	return nil
}

func (l *Ledger) offerObservation(d *Draft, facts *Facts) {
	o := facts.Observe(d.Release)
	if l.Stream.Epoch() == "" && (d.Decided() || len(l.unpublished(d.Release)) > 0) {
		// While NATS is away an autoscaler would fill the outbox. The net change is published later.
		o.Replicas = d.Status.Progress.Replicas
	}
	d.Apply(&pb.Fact{Kind: &pb.Fact_Observation{Observation: o}})
}

// requestDue gets each due task ready, and offers it.
func (l *Ledger) requestDue(ctx context.Context, d *Draft, facts *Facts) error {
	for _, due := range decide.Due(d.Release, l.Clock.Now()) {
		prepared, pod := facts.Plan.Prepare(due, facts.Template)
		if pod != nil {
			switch err := l.storePod(ctx, d.Release, due.RunID, pod); {
			case apierrors.IsInvalid(err) || apierrors.IsForbidden(err):
				prepared.Problem = text.Message(err.Error())
			case err != nil:
				return err
			}
		}
		d.Apply(&pb.Fact{Kind: &pb.Fact_Prepared{Prepared: prepared}})
	}
	return nil
}

// storePod keeps a task's pod in the cluster, so that no environment value travels in a request.
func (l *Ledger) storePod(ctx context.Context, rel *v1alpha1.Release, runID string, pod *corev1.PodTemplateSpec) error {
	owner := metav1.OwnerReference{
		APIVersion: v1alpha1.GroupVersion.String(), Kind: "Release", Name: rel.Name, UID: rel.UID,
	}
	stored := &corev1.PodTemplate{Template: *pod, ObjectMeta: metav1.ObjectMeta{
		Namespace: rel.Namespace, Name: runID, Labels: map[string]string{v1alpha1.RunLabel: runID},
		OwnerReferences: []metav1.OwnerReference{owner},
	}}
	if err := l.Cluster.StorePodTemplate(ctx, stored); err != nil {
		return fmt.Errorf("store the task's pod: %w", err)
	}
	return nil
}
