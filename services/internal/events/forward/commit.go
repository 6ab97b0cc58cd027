package forward

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"slices"
	"unicode/utf8"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// state is how a release stands, for its commit. Each service has its own words for these.
type state int

const (
	pending state = iota
	succeeded
	failed
	superseded
)

// commitStatus is what one event says on the release's commit.
type commitStatus struct {
	commit, context, description string
	state                        state
	// notable is set if the release now deploys, or waits for something other than a task.
	notable bool
}

// CommitEvents are the types that can lead to a commit status.
var CommitEvents = []string{
	string(subject.ReleaseStarted), string(subject.ReleaseWaiting), string(subject.TaskRequested),
	string(subject.ReleasePassed), string(subject.ReleaseRetried), string(subject.ReleaseSucceeded),
	string(subject.ReleaseFailed), string(subject.ReleaseSuperseded),
}

// briefWaits are not worth a request. GitHub takes about 80 in a minute.
var briefWaits = []string{
	decide.WaitNoRevision, decide.WaitApply, decide.WaitTaskQueued, decide.WaitOldPods, decide.WaitMembers,
}

// commitStatusOf returns false for an event that changes nothing on a commit.
func commitStatusOf(e event.Event) (commitStatus, bool) {
	d, run := e.Data, e.Data.GetRun()
	s := commitStatus{commit: d.GetRelease().GetCommit(), context: contextOf(e.Subject), description: d.GetMessage()}
	isNews := true
	switch e.Type() {
	case subject.ReleaseStarted:
		s.description = fmt.Sprintf("release #%d has started", d.GetRelease().GetNumber())
	case subject.ReleaseRetried:
		s.description = "it goes on after its failure"
	case subject.TaskRequested:
		s.description = fmt.Sprintf("waiting for %s task %s", run.GetPhase(), run.GetTask())
		isNews = run.GetMode() != string(v1alpha1.NonBlocking) && run.GetPhase() != string(v1alpha1.PhaseOnFailure) &&
			run.GetAttempt() == 1 && d.GetFact().GetStreamLost() == nil
	case subject.ReleaseWaiting:
		podsAreWell := d.GetReason() == decide.WaitPods && d.GetFact().GetObservation().GetTrouble() == ""
		isNews, s.notable = !slices.Contains(briefWaits, d.GetReason()) && !podsAreWell,
			d.GetReason() != decide.WaitTaskRunning && d.GetReason() != decide.WaitApp
	case subject.ReleasePassed:
		s.description, s.notable = "deploying: waiting for the new pods", true
	case subject.ReleaseSucceeded:
		s.state = succeeded
	case subject.ReleaseFailed:
		s.state = failed
	case subject.ReleaseSuperseded:
		// A release that had failed has no duration here, and its failure stays.
		s.state, s.description, isNews = superseded, "it did not finish: "+d.GetMessage(), d.GetDuration() != nil
	default:
		isNews = false
	}
	// The hash becomes part of an address, and the stream may have any event.
	return s, isNews && text.IsCommitHash(s.commit)
}

// maxContext is the limit of both services, in characters.
const maxContext = 255

// contextOf is like bookend/prod/shop/deployment/web. A longer one ends in a digest, so that no two are alike.
func contextOf(s subject.Subject) string {
	context := path.Join("bookend", s.Cluster, s.Namespace, s.Kind, s.Name)
	if len(context) <= maxContext {
		return context
	}
	return fmt.Sprintf("%.*s-%.4x", maxContext-9, context, sha256.Sum256([]byte(context)))
}

// statusRequest is what both services take. GitLab reads context as another word for its own name.
type statusRequest struct {
	State       string `json:"state"`
	Context     string `json:"context"`
	Description string `json:"description"`
}

// postStatus takes the service's word for the state, and its limit on the description.
func (e *Endpoint) postStatus(ctx context.Context, s commitStatus, state string, limit int) (string, error) {
	description := fit(s.description, limit, func(char string) string {
		if len(char) == utf8.UTFMax {
			// GitHub refuses such a character.
			return "?"
		}
		return char
	})
	body, err := json.Marshal(statusRequest{State: state, Context: s.context, Description: description})
	if err != nil {
		return "", err
	}
	return e.request(ctx, http.MethodPost, e.URL.JoinPath("statuses", s.commit), e.header, body)
}

// unknownCommit is for a reply that says so. That is no fault of the subscription's, so the next event goes on.
func unknownCommit(commit string) error {
	return fmt.Errorf("%w: the repository has no commit %s", ErrRejected, commit)
}
