package decide

import (
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

func (d observer) observe(o *pb.Observation) {
	if d.Ended != "" {
		return
	}
	d.observeTroubles(o)
	if was := d.Progress.Replicas; o.GetReplicas() != was {
		d.Progress.Replicas = o.GetReplicas()
		d.emit(subject.WorkloadScaled, &pb.Event{Message: fmt.Sprintf("from %d to %d replicas", was, o.GetReplicas())})
	}
	if o.GetPodHash() != "" && o.GetPodHash() != d.PodHash {
		d.identify(o.GetPodHash())
	}
	for _, hash := range o.GetAdoptedHashes() {
		if !slices.Contains(d.RunningHashes, hash) {
			d.RunningHashes = append(d.RunningHashes, hash)
		}
	}
	if o.GetSlippedPod() != "" && !d.Admitted && !d.Slipped {
		d.Slipped = true
		message := fmt.Sprintf("pod %s got past the hold: the pod webhook did not gate it", o.GetSlippedPod())
		d.warn(message)
		d.emit(subject.ReleaseSlipped, &pb.Event{Message: message})
	}
	d.observeRollback(o.GetRolledBack())
	if d.State == v1alpha1.StateSucceeded {
		d.NoPodRan = d.NoPodRan && (o.GetReplicas() == 0 || !o.GetLive())
		return
	}
	if o.GetRollout() != nil && d.LiveAt == nil {
		d.observeRollout(o.GetRollout())
	}
	d.observeNeedOfPod(o)
	d.live = o.GetLive() && (o.GetPodHash() != "" || isApp(d.ReleaseStatus)) && !d.lacksPod()
	d.observeBlocker(o.GetBlocker())
	d.observeApp(o.GetApp())
	d.observeMembers(o.GetFailedMember())
	d.observeOutage(o)
	cameUp, gotRevision := d.Reason == ReasonNotLive && d.live, d.Reason == ReasonNoRevision && d.PodHash != ""
	if d.State == v1alpha1.StateFailed && (cameUp || gotRevision) {
		d.recover("its controller caught up")
	}
	if d.State == v1alpha1.StateDeploying {
		d.observeProgress(o)
	}
	d.observeRestarts(o.GetRestarts())
	if o.GetGoodTemplateGone() {
		d.giveUpRollback()
	}
}

// observeTroubles takes what is wrong with NATS, and with the template that serves.
func (d observer) observeTroubles(o *pb.Observation) {
	d.StreamTrouble = ""
	if slices.ContainsFunc(d.Tasks, isWithRunners) {
		d.StreamTrouble = o.GetStreamTrouble()
	}
	isNew := d.Danger == "" && o.GetDanger() != ""
	d.Danger = o.GetDanger()
	if isNew {
		d.emit(subject.ReleaseEndangered, &pb.Event{Message: d.Danger})
	}
}

func isWithRunners(t v1alpha1.TaskStatus) bool {
	return t.State == v1alpha1.TaskQueued || t.State == v1alpha1.TaskRunning
}

// observeNeedOfPod notes that pods were asked for. From then on, scaling to zero does not make the release live.
func (d observer) observeNeedOfPod(o *pb.Observation) {
	if d.PassedAt == nil || d.LiveAt != nil {
		return
	}
	// Old pods are waited for only once every new one is available.
	cameUp := o.GetDrainingUntil() != nil && o.GetReplicas() > 0
	d.NeedsPod = (d.NeedsPod || o.GetPodsWanted()) && !cameUp
}

func (d observer) lacksPod() bool { return d.NeedsPod && d.LiveAt == nil && d.Progress.Replicas == 0 }

// ScalingCanWait reports whether the release's outcome is the same if it learns of this size later.
// Until it has succeeded, it matters whether there are any replicas.
func ScalingCanWait(s *v1alpha1.ReleaseStatus, replicas int32) bool {
	return s.State == v1alpha1.StateSucceeded || s.Progress.Replicas > 0 && replicas > 0
}

// observeRestarts looks only at a restart since the release last moved, so that a retry gets its chance.
func (d observer) observeRestarts(r *pb.Restarts) {
	underWay := d.State == v1alpha1.StateDeploying || d.State == v1alpha1.StateVerifying
	tooMany := d.MaxRestarts > 0 && r.GetCount() >= d.MaxRestarts
	if underWay && tooMany && r.GetLast().GetSeconds() >= d.Progress.Since.Unix() {
		d.fail(ReasonCrashing,
			fmt.Sprintf("a new pod has reached the limit on restarts, which is %d: %s", d.MaxRestarts, r.GetMessage()))
	}
}

// identify takes the template's revision. Some controllers make another one for a new spelling of the same template.
func (d observer) identify(podHash string) {
	if d.Admitted && d.PodHash != "" && !slices.Contains(d.RunningHashes, d.PodHash) {
		d.RunningHashes = append(d.RunningHashes, d.PodHash)
	}
	d.PodHash = podHash
	d.emit(subject.ReleaseIdentified, &pb.Event{Message: "pod hash " + d.PodHash})
}

func (d observer) observeProgress(o *pb.Observation) {
	if o.GetPaused() != d.Progress.Paused {
		d.Progress.Since = d.stamp()
	}
	d.Progress.Waiting, d.Progress.Paused, d.Progress.StalledAfter = o.GetWaiting(), o.GetPaused(), nil
	d.Progress.AwaitsPerson = o.GetAwaitsPerson()
	d.Progress.Trouble, d.Progress.DrainingUntil = o.GetTrouble(), microFromProto(o.GetDrainingUntil())
	if d.lacksPod() {
		d.Progress.Waiting, d.Progress.DrainingUntil = "a replica: it was scaled to zero before its pods came up", nil
	}
	if pod := o.GetLingeringPod(); pod != "" && d.live {
		d.warnOnce("old pod " + pod + " has outlasted its grace period, and is no longer waited for")
	}
	if o.GetStalledAfter() != nil {
		d.Progress.StalledAfter = &metav1.Duration{Duration: o.GetStalledAfter().AsDuration()}
	}
}

func (d observer) observeUsage(u *pb.Usage) {
	if unused := u.GetUnused() != ""; unused != d.Unused && d.Ended == "" {
		d.Unused = unused
		verdict := subject.WorkloadUsed
		if unused {
			verdict = subject.WorkloadUnused
		}
		d.emit(verdict, &pb.Event{Message: u.GetUnused()})
	}
}
