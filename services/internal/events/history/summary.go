package history

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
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
			Deployer: release.GetDeployer(), sequence: r.sequence,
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
		end("adopted")
	case t == subject.ReleaseSucceeded && len(d.GetWarnings()) > 0:
		end(warning)
	case t == subject.ReleaseSucceeded:
		end(event.Succeeded)
	case t == subject.ReleaseFailed:
		end(event.Failed)
	case t == subject.ReleaseSuperseded && d.GetDuration() != nil:
		// A release that had failed is superseded with no duration, and stays failed.
		end(superseded)
	case t == subject.TaskRecorded && d.GetReason() == "Failed" && r.Outcome == event.Succeeded:
		r.Outcome, r.Message = warning, "live, but "+Summary(e)
	}
}

// pastTense words the actions. A skip is told by the task that it skipped.
var pastTense = map[string]string{
	"approve": "approved", "reject": "rejected", "retry": "retried", "unhold": "hold lifted", "dismiss": "dismissed",
}

// addPeople keeps what people did to the release, and whether it waits for them.
func (r *Release) addPeople(e event.Event) {
	d, run := e.Data, e.Data.GetRun()
	if seen := d.GetFact().GetObservation(); seen != nil {
		r.rolledBack = seen.GetRolledBack().GetMessage()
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
		if result := d.GetResult(); result.GetReason() == "Skipped" {
			r.Actions = append(r.Actions, fmt.Sprintf("%s task %s %s", run.GetPhase(), run.GetTask(), result.GetMessage()))
		}
	case subject.ReleaseActed:
		if a := d.GetAction(); pastTense[a.GetType()] != "" {
			r.Actions = append(r.Actions,
				strings.TrimSuffix(fmt.Sprintf("%s by %s: %s", pastTense[a.GetType()], a.GetActor(), a.GetReason()), ": "))
		}
	}
}

// Known reports whether the events say where the release stands. They do not if its start has expired, and all that is
// left is like the scaling of its workload.
func (r *Release) Known() bool { return r.known }

// Needs returns why a person should look at the release: failed, rolled back, approval or held. Otherwise it is empty.
func (r *Release) Needs() string {
	switch {
	case r.replaced:
		return ""
	case r.Outcome == event.Failed:
		return event.Failed
	case len(r.awaiting) > 0:
		return "approval"
	case r.rolledBack != "":
		return "rolled back"
	case r.Outcome == Running && !r.passed:
		return "held"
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
