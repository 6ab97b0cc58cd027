package store

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/await"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// objectRetry is how often an object is read while a task waits for it. Only workloads and apps are watched.
const objectRetry = 3 * time.Second

// requestDue gets each due task ready, and offers it.
func (l preparer) requestDue(ctx context.Context, d *Draft, facts *Facts) error {
	for _, due := range decide.Due(d.Release, l.Clock.Now()) {
		a := facts.Plan.Prepare(due, facts.Sources)
		l.WakeAt(a.Opens)
		if len(a.Targets) > 0 {
			l.judge(ctx, due, facts.Plan, &a)
		}
		if err := l.provide(ctx, d, &a); err != nil {
			return err
		}
		d.Apply(&pb.Fact{Kind: &pb.Fact_Prepared{Prepared: a.Prepared}})
	}
	return nil
}

// judge gives the attempt of a `wait` its result, or else its wait.
func (l preparer) judge(ctx context.Context, due decide.DueTask, p *plan.Plan, a *plan.Attempt) {
	seen := make([]await.Sighting, len(a.Targets))
	for i, target := range a.Targets {
		seen[i] = l.Inventory.Waits.Sight(ctx, l.Key.Namespace, target)
		seen[i].Jobs = await.OwnJobs(seen[i].Jobs, due, l.History.Earlier(), p.Origin)
	}
	a.Jobs = await.JobsOf(seen)
	a.Result, a.Wait = await.Judge(due, seen, func(key workload.Key) *v1alpha1.Release {
		return l.Inventory.Releases.Latest(ctx, key)
	})
	unwatched := func(s await.Sighting) bool { return !s.HasReleases || s.Unreadable != "" }
	if a.Wait != nil && slices.ContainsFunc(seen, unwatched) {
		l.WakeIn(objectRetry)
	}
}

// provide takes the attempt's lock and stores its pod. If it cannot, the attempt's fact says why.
func (l preparer) provide(ctx context.Context, d *Draft, a *plan.Attempt) error {
	if a.Lock != "" {
		wait, err := l.takeLock(ctx, a.Lock, a.RunId)
		if wait != nil || err != nil {
			a.Prepared = &pb.Prepared{RunId: a.RunId, Wait: wait}
			return err
		}
	}
	if a.Pod == nil {
		return nil
	}
	err := l.storePod(ctx, d.Release, a.RunId, a.Pod)
	if apierrors.IsInvalid(err) || apierrors.IsForbidden(err) {
		a.Problem = text.Message(err.Error())
		return nil
	}
	return err
}

// storePod keeps a task's pod in the cluster, so that no environment value travels in a request.
func (l preparer) storePod(ctx context.Context, rel *v1alpha1.Release, runID string, pod *taskpod.Pod) error {
	inherited, err := l.Inventory.TaskPods.InheritedLabels(ctx, rel.Namespace, pod)
	if err != nil {
		return err
	}
	pod.Labels = labels.Merge(inherited, pod.Labels)
	stored := &corev1.PodTemplate{Template: *pod.PodTemplateSpec, ObjectMeta: metav1.ObjectMeta{
		Namespace: rel.Namespace, Name: runID, Labels: map[string]string{v1alpha1.RunLabel: runID},
		OwnerReferences: release.OwnedBy(rel),
	}}
	if err := l.Cluster.StorePodTemplate(ctx, stored); err != nil {
		return fmt.Errorf("store the task's pod: %w", err)
	}
	return nil
}
