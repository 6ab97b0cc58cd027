package decide

import (
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

// NewRelease returns the Release that a recorded Begin was applied to.
func NewRelease(b *pb.Begin) *v1alpha1.Release {
	w := b.GetWorkload()
	return &v1alpha1.Release{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: w.GetNamespace(), Name: b.GetRelease().GetName(), UID: types.UID(b.GetRelease().GetUid()),
		},
		Spec: v1alpha1.ReleaseSpec{
			Workload: v1alpha1.WorkloadRef{Kind: w.GetKind(), Name: w.GetName(), UID: types.UID(w.GetUid())},
			Number:   b.GetRelease().GetNumber(),
			Template: templateFromProto(b.GetTemplate()),
			Adopted:  b.GetAdopted(),
		},
	}
}

func (d planner) begin(b *pb.Begin) {
	d.Cluster = b.GetWorkload().GetCluster()
	d.Progress.Replicas = b.GetWorkload().GetReplicas()
	d.Labels = maps.Clone(b.GetWorkload().GetLabels())
	d.Version, d.Commit = b.GetRelease().GetVersion(), b.GetRelease().GetCommit()
	d.CommitTime = secondsFromProto(b.GetRelease().GetCommitTime())
	d.PodHash = b.GetRelease().GetPodHash()
	d.ObserveOnly = b.GetRelease().GetObserveOnly()
	d.Sequence = int64(b.GetLastSequence())
	d.RunningHashes = b.GetRunningHashes()
	d.Unused = b.GetUnused()
	d.GoodPodHash = b.GetGoodPodHash()
	d.FailingSince = microFromProto(b.GetFailingSince())
	d.Limits = limitsFromProto(b.GetLimits())
	d.StartedAt = d.stamp()
	d.Progress.Since = d.stamp()

	for _, inherited := range b.GetInherited() {
		d.Inherited = append(d.Inherited, inheritedFromProto(inherited))
	}
	if b.GetAdopted() {
		d.State, d.Reason, d.Message = v1alpha1.StateSucceeded, "Adopted", "it was running before Bookend saw it"
		d.Admitted, d.PassedAt, d.FinishedAt = true, d.stamp(), d.stamp()
		d.emit(subject.WorkloadAdopted, &pb.Event{Reason: d.Reason, Message: d.Message})
		return
	}

	d.Causes, d.UnverifiedCauses = causes(b)
	d.Irreversible, d.Changed = b.GetIrreversible(), convert[string](b.GetChanged())
	d.addDeployers(b.GetDeployers())
	d.Blocker, d.Warnings = blockerFromProto(b.GetBlocker()), slices.Clone(b.GetWarnings())
	d.PreviousImages = imagesFromProto(b.GetLastPassed().GetTemplate().GetImages())
	if live := b.GetRelease().GetLastLive(); live != nil {
		d.LastLive = &v1alpha1.LastLive{Images: imagesFromProto(live.GetImages())}
	}
	// The pods of a template that passed before may be serving now, so a rollback is never held.
	d.Admitted = d.ObserveOnly || b.GetSameTemplate() != nil || b.GetAdmitted()
	if b.GetOutage() && !d.ObserveOnly {
		// None serves, and a mid task may still be running.
		d.Outage, d.Admitted = v1alpha1.OutageStopping, false
	}
	d.NeedsPod, d.Missed = b.GetNeedsPod(), convert[string](b.GetMissed())
	d.Apply.LeftImages, d.Apply.LeftLabels = convert[string](b.GetLeftImages()), maps.Clone(b.GetLeftLabels())
	if len(b.GetMembers()) > 0 {
		// An app has no pods of its own, and its members' causes.
		d.Admitted, d.Causes, d.UnverifiedCauses = true, nil, nil
		for _, m := range b.GetMembers() {
			d.addMember(m)
		}
	}
	d.State = d.stateBeforePass()
	d.Missed = slices.DeleteFunc(d.Missed, func(name string) bool { return ListedAs(b.GetPlan(), name) == nil })
	d.plan(b.GetPlan())

	if slices.Contains(d.Causes, v1alpha1.CauseInstall) && d.rel.Spec.Number == 1 && !isApp(d.ReleaseStatus) {
		d.emit(subject.WorkloadCreated, &pb.Event{})
	}
	started := &pb.Event{}
	if d.ObserveOnly {
		started.Reason, started.Message = "ObserveOnly", observeOnlyNote
	}
	d.emit(subject.ReleaseStarted, started)
	started.Release.Changed = b.GetChanged()
	d.beginApp(b)
	arbiter(d).skipAhead(b.GetSkips())
}

const observeOnlyNote = "observe-only: tasks run but no pod is held"

func (d *draft) stateBeforePass() v1alpha1.State {
	if d.Admitted {
		return v1alpha1.StatePreparing
	}
	return v1alpha1.StateHeld
}

// causes compares the template with the last one that passed. It also returns the causes whose post tasks never passed,
// so that a restart or a rollback cannot turn a failed smoke test green.
func causes(b *pb.Begin) (own, unverified []v1alpha1.Cause) {
	if same := b.GetSameTemplate(); same != nil {
		return []v1alpha1.Cause{v1alpha1.CauseRollback}, convert[v1alpha1.Cause](same.GetUnverified())
	}
	if b.GetLastPassed() == nil {
		if len(b.GetRunningHashes()) > 0 {
			// Pods of an unknown template run, so anything may have changed.
			return []v1alpha1.Cause{v1alpha1.CauseImage, v1alpha1.CauseConfig}, nil
		}
		return []v1alpha1.Cause{v1alpha1.CauseInstall}, nil
	}
	now, last := templateFromProto(b.GetTemplate()), templateFromProto(b.GetLastPassed().GetTemplate())
	if same := b.GetSameButRestart(); same != nil && !SameButRestart(now, last) {
		// Applying an earlier manifest leaves the time of a later restart in the template.
		return []v1alpha1.Cause{v1alpha1.CauseRollback}, convert[v1alpha1.Cause](same.GetUnverified())
	}
	if !slices.Equal(now.Images, last.Images) {
		own = append(own, v1alpha1.CauseImage)
	}
	if !SameConfig(now, last) {
		own = append(own, v1alpha1.CauseConfig)
	}
	if now.Restart != last.Restart {
		own = append(own, v1alpha1.CauseRestart)
	}
	return own, convert[v1alpha1.Cause](b.GetLastPassed().GetUnverified())
}

// SameButRestart reports whether two templates differ at most in their restart time.
func SameButRestart(a, b v1alpha1.Template) bool {
	return slices.Equal(a.Images, b.Images) && SameConfig(a, b)
}

// SameConfig reports whether two templates differ at most in their images and their restart time.
// It falls back on the digests of the JSON for a Release that has no others.
func SameConfig(a, b v1alpha1.Template) bool {
	if a.ConfigDigest == "" || b.ConfigDigest == "" {
		return a.JSONConfig == b.JSONConfig
	}
	return a.ConfigDigest == b.ConfigDigest
}
