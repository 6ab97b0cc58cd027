package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// referentRetry is how often a missing workloadRef is looked for. Only Deployments are watched.
const referentRetry = 10 * time.Second

// currentRelease returns the release to work on, after starting one if the template is new. It is nil if there is none.
func (p *pass) currentRelease(ctx context.Context) (*draft, error) {
	template, head := p.workload.Template(), p.history.Head()
	if template == nil {
		p.wakeIn(referentRetry)
		if head == nil || head.Status.State == "" {
			return nil, nil
		}
		return p.draftOf(head), nil
	}
	digest := workload.Digest(template)
	var d *draft
	if head != nil {
		d = p.draftOf(head)
		p.current = head.Status.Ended == "" && decide.SameTemplate(d.Release, digest, p.revisions.HashOf(template))
		if d.Status.State == "" {
			// The watcher stopped between the two writes that start a release.
			return d, p.begin(ctx, d)
		}
		if p.current || p.pausedAfterSuccess(d.Release) {
			return d, nil
		}
	}
	// A cache that is behind another leader's Releases would show an earlier template as a new one.
	live, err := p.Inventory.LiveWorkload(ctx, p.key)
	if err != nil || live == nil || live.Object().GetUID() != p.workload.Object().GetUID() || workload.Digest(live.Template()) != digest {
		return nil, err
	}
	if d != nil {
		if err := p.supersede(ctx, d); err != nil {
			return nil, err
		}
	}
	rel, err := p.create(ctx)
	if err != nil {
		return nil, err
	}
	p.current = true
	d = newDraft(rel)
	return d, p.begin(ctx, d)
}

// pausedAfterSuccess lets several edits of a paused workload become one release, as they become one rollout.
func (p *pass) pausedAfterSuccess(head *v1alpha1.Release) bool {
	return p.workload.Paused() && p.workload.PodHash(p.revisions) == "" &&
		head.Status.Ended == "" && !decide.WantsPlan(&head.Status)
}

func (p *pass) supersede(ctx context.Context, d *draft) error {
	if d.Status.Ended != "" {
		return nil
	}
	p.answerActions(d)
	d.apply(decide.End(decide.EndSuperseded, "a newer template replaced it"))
	return p.commit(ctx, d)
}

func (p *pass) create(ctx context.Context) (*v1alpha1.Release, error) {
	obj, head := p.workload.Object(), p.history.Head()
	spec := v1alpha1.ReleaseSpec{
		Workload: v1alpha1.WorkloadRef{Kind: p.key.Kind, Name: p.key.Name, UID: obj.GetUID()},
		Template: workload.Describe(p.workload.Template()),
	}
	if head == nil || head.Status.Ended == decide.EndUnmanaged {
		var err error
		if spec.Adopted, err = p.ranBefore(ctx); err != nil {
			return nil, err
		}
	}
	return p.store(ctx, spec, metav1.OwnerReference{APIVersion: kinds.APIVersion(p.key.Kind), Kind: p.key.Kind, Name: p.key.Name, UID: obj.GetUID()})
}

// store creates the next Release, which has not begun.
func (p *pass) store(ctx context.Context, spec v1alpha1.ReleaseSpec, owner metav1.OwnerReference) (*v1alpha1.Release, error) {
	if spec.Number = 1; len(p.history) > 0 {
		spec.Number = p.history.Head().Spec.Number + 1
	}
	rel := &v1alpha1.Release{Spec: spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: p.key.Namespace, Name: decide.ReleaseName(spec.Workload, spec.Number), Finalizers: []string{v1alpha1.Finalizer},
		OwnerReferences: []metav1.OwnerReference{owner},
	}}
	if err := p.Client.Create(ctx, rel); err != nil {
		return nil, errors.Join(fmt.Errorf("create Release %s: %w", rel.Name, err), p.catchUp(ctx, rel, err))
	}
	p.stored(rel)
	return rel, nil
}

// ranBefore reports whether the workload's template dates from before Bookend had charge of it.
func (p *pass) ranBefore(ctx context.Context) (bool, error) {
	obj := p.workload.Object()
	if status := hold.MarksOf(obj).Status; status != "" && status != string(v1alpha1.StateSucceeded) {
		return false, nil
	}
	if len(p.history) > 0 {
		return true, nil
	}
	if p.createdWhileWatching(obj) {
		return false, nil
	}
	// It may have come while no watcher was up, past a webhook that is set to fail open.
	config, err := p.Inventory.WebhookConfig(ctx)
	if config == nil || !obj.GetCreationTimestamp().After(config.CreationTimestamp.Time) {
		return true, err
	}
	others, err := p.Inventory.AllReleases(ctx, p.key.Namespace)
	return !slices.ContainsFunc(others, func(rel v1alpha1.Release) bool {
		return rel.Status.Ended == "" && obj.GetCreationTimestamp().After(rel.CreationTimestamp.Time)
	}), err
}

func (p *pass) begin(ctx context.Context, d *draft) error {
	var podHash string
	if p.current {
		podHash = p.workload.PodHash(p.revisions)
	}
	b, err := p.beginning(ctx, d, podHash)
	if err != nil {
		return err
	}
	b.Workload.Replicas = p.workload.Replicas()
	if last := p.history[:len(p.history)-1].Head(); last == nil || last.Status.Ended == decide.EndUnmanaged {
		b.RunningHashes = p.runningHashes(d.Release, podHash)
	}
	d.apply(&pb.Fact{Kind: &pb.Fact_Begin{Begin: b}})
	return nil
}

// beginning returns what a workload's release and an app's begin with alike.
func (p *pass) beginning(ctx context.Context, d *draft, podHash string) (*pb.Begin, error) {
	planned, err := p.plan(ctx)
	if err != nil {
		return nil, err
	}
	earlier := p.history[:len(p.history)-1]
	b := decide.Handover(d.Release, earlier, podHash)
	b.Workload.Cluster = p.Cluster
	b.Release.PodHash, b.Release.Version, b.Release.ObserveOnly = podHash, planned.Settings.Version, p.ObserveOnly
	if !planned.Settings.CommitTime.IsZero() {
		b.Release.CommitTime = timestamppb.New(planned.Settings.CommitTime)
	}
	b.Limits = &pb.Limits{
		MissingTask: durationpb.New(p.Limits.MissingTask.Duration), Queue: durationpb.New(p.Limits.Queue.Duration),
		Grace: durationpb.New(p.Limits.Grace.Duration), Deploy: durationpb.New(p.Limits.Deploy.Duration),
		Pause: durationpb.New(p.Limits.Pause.Duration),
	}
	if planned.Settings.DeployTimeout > 0 {
		b.Limits.Deploy = durationpb.New(planned.Settings.DeployTimeout)
	}
	if !d.Spec.Adopted {
		b.Plan = planned.Plan
	}
	if last := earlier.Head(); last != nil {
		d.Status.Stream = last.Status.Stream
	}
	return b, nil
}

// runningHashes returns the revisions whose pods ran before Bookend had charge of them.
func (p *pass) runningHashes(rel *v1alpha1.Release, podHash string) []string {
	if !rel.Spec.Adopted && p.workload.Object().GetGeneration() == 1 {
		return nil
	}
	var hashes []string
	for _, pod := range p.pods {
		if !hold.Gated(pod.Pod) && pod.Hash != podHash && pod.Hash != "" {
			hashes = append(hashes, pod.Hash)
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}
