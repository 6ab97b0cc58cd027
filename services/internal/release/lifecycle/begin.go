package lifecycle

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Settings are the watcher's own, which every release begins with.
type Settings struct {
	Cluster     string
	ObserveOnly bool
	Limits      v1alpha1.Limits
	// LockTimeout is how long a task may wait for its lock.
	LockTimeout time.Duration
}

// Beginning returns the fact that begins the latest Release of a workload.
func Beginning(v release.View, p *plan.Plan, s Settings) *pb.Begin {
	head := v.History.Head()
	var podHash string
	// The workload may have moved on since the Release was created.
	sameTemplate := func(old *v1alpha1.Release) bool {
		was, now := old.Spec.Template, head.Spec.Template
		return decide.SameButRestart(was, now) && was.Restart == now.Restart
	}
	if v.Current() {
		podHash, sameTemplate = v.PodHash(), v.HasTemplateOf
	}
	b := decide.Handover(head, withCanonicalDigests(v), sameTemplate)
	s.Fill(b, p)
	b.Release.Commit = commitOf(v.History, p.Settings.Commit)
	b.Blocker, b.Changed = v.Blocker(), slices.Clone(workload.WholeTemplate)
	if v.Current() {
		b.Changed = workload.Changed(v.LastPassed, v.Workload.Template())
	}
	// With no webhook, anyone could have written the annotation.
	if v.Current() && !s.ObserveOnly {
		b.Deployers = hold.AnnotationsOf(workload.TemplateHolder(v.Workload)).Users()
	}
	SetLabels(b, v.Workload.Object().GetLabels(), v.History.Earlier().Head())
	b.Workload.Replicas, b.Release.PodHash, b.RunningHashes = v.Workload.Replicas(), podHash, runningHashes(v, podHash)
	if p.WaitsFor(v1alpha1.PhasePre) && !b.GetAdopted() && !v.History.Earlier().Names(podHash) {
		// The first observation brings the revision, so that a held release always has its release.identified.
		b.Release.PodHash = ""
	}
	return b
}

// maxLabels bounds what every event of a release carries.
const maxLabels = 64

// SetLabels gives a beginning as many labels as a release records, and notes which have changed since the release
// before it. That one may be nil.
func SetLabels(b *pb.Begin, labels map[string]string, before *v1alpha1.Release) {
	b.Workload.Labels, b.LeftLabels = map[string]string{}, map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(labels))[:min(len(labels), maxLabels)] {
		b.Workload.Labels[key] = labels[key]
		if before == nil {
			continue
		}
		if was, had := before.Status.Labels[key]; had && was != labels[key] {
			b.LeftLabels[key] = was
		}
	}
}

// withCanonicalDigests returns the earlier releases. One that has only JSON digests gets those of its revision.
func withCanonicalDigests(v release.View) release.History {
	earlier := slices.Clone(v.History.Earlier())
	for i, rel := range earlier {
		if revision, found := v.Revisions.Find(rel.Status.PodHash); found && rel.Spec.Template.Digest == "" {
			earlier[i] = rel.DeepCopy()
			earlier[i].Spec.Template.Digest, earlier[i].Spec.Template.ConfigDigest = revision.Whole, revision.Config
		}
	}
	return earlier
}

// Fill sets the parts of a beginning that come from the settings and the plan, for a workload or an app.
func (s Settings) Fill(b *pb.Begin, p *plan.Plan) {
	b.Workload.Cluster = s.Cluster
	b.Release.Version, b.Release.ObserveOnly = p.Settings.Version, s.ObserveOnly
	if !p.Settings.CommitTime.IsZero() {
		b.Release.CommitTime = timestamppb.New(p.Settings.CommitTime)
	}
	b.Limits = &pb.Limits{
		MissingTask: durationpb.New(s.Limits.MissingTask.Duration),
		Queue:       durationpb.New(s.Limits.Queue.Duration),
		Grace:       durationpb.New(s.Limits.Grace.Duration),
		Deploy:      durationpb.New(cmp.Or(p.Settings.DeployTimeout, s.Limits.Deploy.Duration)),
		Pause:       durationpb.New(s.Limits.Pause.Duration),
	}
	if !b.GetAdopted() {
		b.Plan, b.Warnings = p.Plan, p.Settings.Ignored
	}
}
