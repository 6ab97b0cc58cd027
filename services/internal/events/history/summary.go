package history

import (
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

	sequence uint32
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
	if r.sequence = max(r.sequence, d.GetSequence()); r.UID == "" {
		*r = Release{
			UID: release.GetUid(), Name: release.GetName(), Number: release.GetNumber(), Version: release.GetVersion(),
			Cluster: e.Subject.Cluster, Namespace: e.Subject.Namespace, Kind: e.Subject.Kind, Workload: e.Subject.Name,
			Causes: append([]string{}, release.GetCauses()...), Image: ImageChange(release), Outcome: Running, Started: e.Time,
			sequence: r.sequence,
		}
	}
	r.Updated = e.Time
	end := func(outcome string) { r.Outcome, r.Message, r.Ended = outcome, d.GetMessage(), e.Time }
	switch t := e.Type(); {
	case t == subject.ReleaseWaiting:
		r.Message = d.GetMessage()
	case t == subject.ReleaseRetried:
		r.Outcome, r.Ended = Running, time.Time{}
	case t == subject.WorkloadAdopted:
		end("adopted")
	case t == subject.ReleaseSucceeded && len(d.GetWarnings()) > 0:
		end(warning)
	case t == subject.ReleaseSucceeded:
		end(event.Succeeded)
	case t == subject.ReleaseFailed:
		end(event.Failed)
	case t == subject.ReleaseSuperseded && r.Outcome == Running:
		end(superseded)
	case t == subject.TaskRecorded && d.GetReason() == "Failed" && r.Outcome == event.Succeeded:
		r.Outcome, r.Message = warning, "live, but "+Summary(e)
	}
	return true
}

// Took returns how long the release took, or has taken up to its last event.
func (r *Release) Took() time.Duration {
	if r.Ended.IsZero() {
		return r.Updated.Sub(r.Started)
	}
	return r.Ended.Sub(r.Started)
}

// Releases are the releases that events speak of, in the order in which they first do.
type Releases struct {
	All   []*Release
	byUID map[string]*Release
}

// Add takes the next event.
func (rs *Releases) Add(e event.Event) {
	uid := e.Data.GetRelease().GetUid()
	if uid == "" {
		return
	}
	if rs.byUID == nil {
		rs.byUID = map[string]*Release{}
	}
	if rs.byUID[uid] == nil {
		rs.byUID[uid] = &Release{}
		rs.All = append(rs.All, rs.byUID[uid])
	}
	rs.byUID[uid].Add(e)
}

// Find returns the release with this UID, or nil.
func (rs *Releases) Find(uid string) *Release { return rs.byUID[uid] }

// Keep forgets all but the last n.
func (rs *Releases) Keep(n int) {
	for len(rs.All) > n {
		delete(rs.byUID, rs.All[0].UID)
		rs.All = rs.All[1:]
	}
}
