package history

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

// Release is what the events say of one release.
type Release struct {
	UID       string   `json:"uid"`
	Name      string   `json:"name"`
	Number    int32    `json:"number"`
	Cluster   string   `json:"cluster"`
	Namespace string   `json:"namespace"`
	Kind      string   `json:"kind"`
	Workload  string   `json:"workload"`
	Version   string   `json:"version,omitempty"`
	Commit    string   `json:"commit,omitempty"`
	Causes    []string `json:"causes"`
	Image     string   `json:"image"`
	// Outcome is running, succeeded, warning, failed, superseded or adopted.
	Outcome string    `json:"outcome"`
	Message string    `json:"message"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
	// Updated is the time of its last event.
	Updated time.Time `json:"updated"`

	Deployer string   `json:"deployer,omitempty"`
	Changed  []string `json:"changed,omitempty"`
	// Actions say who approved, rejected, skipped or retried, and why.
	Actions []string `json:"actions,omitempty"`

	sequence uint32
	// known is set once an event has said where the release stands.
	known            bool
	passed, replaced bool
	// awaitsPerson is set while no timer moves its pods on, and paused while the release waits for nothing else.
	awaitsPerson, paused bool
	// rolledBack is the failure in whose place the release serves.
	rolledBack string
	// awaiting has the attempts that wait for an approval.
	awaiting []string
}

// The outcomes that are not a result's.
const (
	Running    = "running"
	warning    = "warning"
	superseded = "superseded"
	adopted    = "adopted"
)

// Add takes the release's next event, and reports whether it is news.
func (r *Release) Add(e event.Event) bool {
	d, release := e.Data, e.Data.GetRelease()
	if sequence := d.GetSequence(); sequence > 0 && sequence <= r.sequence {
		return false
	}
	r.sequence = max(r.sequence, d.GetSequence())
	if r.UID == "" {
		*r = Release{
			UID: release.GetUid(), Name: release.GetName(), Number: release.GetNumber(), Version: release.GetVersion(),
			Cluster: e.Subject.Cluster, Namespace: e.Subject.Namespace, Kind: e.Subject.Kind, Workload: e.Subject.Name,
			Causes: append([]string{}, release.GetCauses()...), Image: ImageChange(release), Outcome: Running, Started: e.Time,
			Deployer: release.GetDeployer(), Commit: release.GetCommit(), sequence: r.sequence,
		}
	}
	r.Updated = e.Time
	r.addOutcome(e)
	r.addPeople(e)
	return true
}

func (r *Release) addOutcome(e event.Event) {
	d := e.Data
	end := func(outcome string) { r.Outcome, r.Message, r.Ended, r.known = outcome, d.GetMessage(), e.Time, true }
	switch t := e.Type(); {
	case t == subject.ReleaseStarted:
		r.known = true
		if !slices.Contains(r.Causes, "install") {
			r.Changed = d.GetRelease().GetChanged()
		}
	case t == subject.ReleaseWaiting && r.Outcome == Running:
		r.Message, r.known = d.GetMessage(), true
	case t == subject.ReleaseRetried:
		r.Outcome, r.Ended, r.known = Running, time.Time{}, true
	case t == subject.WorkloadAdopted:
		end(adopted)
	case t == subject.ReleaseSucceeded && len(d.GetWarnings()) > 0:
		end(warning)
	case t == subject.ReleaseSucceeded:
		end(event.Succeeded)
	case t == subject.ReleaseFailed:
		end(event.Failed)
	case t == subject.ReleaseSuperseded && d.GetDuration() != nil:
		// A release that had failed is superseded with no duration, and stays failed.
		end(superseded)
	case t == subject.TaskRecorded && d.GetReason() == "Failed" && r.Outcome == event.Succeeded && !isMistake(d):
		r.Outcome, r.Message = warning, "live, but "+Summary(e)
	}
}

// isMistake is for the result of a task that a person asked for, and that could not be run.
func isMistake(d *pb.Event) bool {
	return d.GetRun().GetPhase() == string(v1alpha1.PhaseManual) && d.GetResult().GetReason() == decide.ReasonInvalidTask
}

// pastTense words the actions. A skip is told by the task that it skipped.
var pastTense = map[string]string{
	"approve": "approved", "reject": "rejected", "retry": "retried", "unhold": "hold lifted", "dismiss": "dismissed",
}

// addAction takes one that was accepted.
func (r *Release) addAction(a *pb.Action) {
	what := pastTense[a.GetType()]
	if a.GetType() == string(v1alpha1.ActionRun) {
		what = "task " + a.GetTask() + " run by hand"
	}
	if what != "" {
		r.Actions = append(r.Actions, strings.TrimSuffix(fmt.Sprintf("%s by %s: %s", what, a.GetActor(), a.GetReason()),
			": "))
	}
}

// addResult takes the end of a task, if a person skipped it or ran it.
func (r *Release) addResult(phase, task string, result *pb.Result) {
	switch {
	case result.GetReason() == decide.ReasonSkipped:
		r.Actions = append(r.Actions, fmt.Sprintf("%s task %s %s", phase, task, result.GetMessage()))
	case phase == string(v1alpha1.PhaseManual) && result.GetOutcome() != "":
		r.Actions = append(r.Actions, fmt.Sprintf("%s task %s %s", phase, task, result.GetOutcome()))
	}
}

// addPeople keeps what people did to the release, and whether it waits for them.
func (r *Release) addPeople(e event.Event) {
	d, run := e.Data, e.Data.GetRun()
	if seen := d.GetFact().GetObservation(); seen != nil {
		r.rolledBack, r.awaitsPerson = seen.GetRolledBack().GetMessage(), seen.GetAwaitsPerson()
		if seen.GetRolledBack().GetDismissed() {
			r.rolledBack = ""
		}
	}
	switch e.Type() {
	case subject.ReleasePassed:
		r.passed = true
	case subject.ReleaseSuperseded, subject.WorkloadDeleted, subject.WorkloadUnmanaged:
		r.replaced = true
	case subject.TaskAwaiting:
		r.awaiting = append(r.awaiting, run.GetId())
	case subject.TaskRecorded:
		r.awaiting = slices.DeleteFunc(slices.Clone(r.awaiting), func(id string) bool { return id == run.GetId() })
		r.addResult(run.GetPhase(), run.GetTask(), d.GetResult())
	case subject.ReleaseActed:
		r.addAction(d.GetAction())
	case subject.ReleaseWaiting:
		r.paused = d.GetReason() == decide.WaitPaused && r.awaitsPerson
	}
}

// Known reports whether the events say where the release stands. They do not if its start has expired, and all that is
// left is like the scaling of its workload.
func (r *Release) Known() bool { return r.known }

// Needs is triage.Needs, as far as the events show it.
func (r *Release) Needs() string {
	switch {
	case r.replaced:
		return ""
	case r.Outcome == event.Failed:
		return triage.NeedsMending
	case len(r.awaiting) > 0:
		return triage.NeedsApproval
	case r.rolledBack != "":
		return triage.NeedsRevert
	case r.Outcome == Running && r.paused:
		return triage.NeedsResuming
	case r.Outcome == Running && !r.passed:
		return triage.NeedsWatching
	}
	return ""
}

// RolledBack says which failed release this one serves in place of, if any.
func (r *Release) RolledBack() string { return r.rolledBack }

// Took returns how long the release took, or has taken up to its last event.
func (r *Release) Took() time.Duration {
	if r.Ended.IsZero() {
		return r.Updated.Sub(r.Started)
	}
	return r.Ended.Sub(r.Started)
}
