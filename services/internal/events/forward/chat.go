package forward

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// The most bytes of each part of a message, once it is escaped. Slack takes 3,000 characters in a section and 2,000 in
// a field, and Teams 28 KB in all, counted in UTF-16.
const (
	maxLine   = 800
	maxFact   = 500
	maxDetail = 2500
)

// chat is an event as a message for people. Each part is plain text.
type chat struct {
	title, detail, command string
	facts                  []fact
	failed                 bool
}

type fact struct{ name, value string }

// headlines word the events that chats mostly get. Any other is named by its type.
var headlines = map[subject.Type]string{
	subject.ReleaseStarted:    "Release started",
	subject.ReleaseWaiting:    "Release waiting",
	subject.ReleaseLive:       "Release live",
	subject.ReleaseSucceeded:  "Release succeeded",
	subject.ReleaseFailed:     "Release failed",
	subject.ReleaseEndangered: "Old pods cannot restart",
	subject.ReleaseReverting:  "Rolling back",
	subject.TaskAwaiting:      "Approval needed",
	subject.TaskFailed:        "Task failed",
}

func chatOf(e event.Event) chat {
	s, release := e.Subject, e.Data.GetRelease()
	target := fmt.Sprintf("%s/%s in %s", s.Kind, s.Name, s.Namespace)
	c := chat{
		title:   cmp.Or(headlines[s.Type], string(s.Type)) + ": " + target,
		detail:  history.Summary(e),
		command: nextCommand(e),
		failed:  s.Type == subject.ReleaseFailed || s.Type == subject.TaskFailed || s.Type == subject.ReleaseEndangered,
		facts: []fact{
			{"Cluster", s.Cluster}, {"Release", fmt.Sprint(release.GetNumber())}, {"Version", release.GetVersion()},
			{"Members", strings.Join(e.Data.GetMembers(), ", ")}, {"Image", history.ImageChange(release)},
			{"Commit", release.GetCommit()}, {"Deployed by", release.GetDeployer()},
		},
	}
	if s.Type == subject.ReleaseSucceeded && slices.Contains(release.GetCauses(), string(v1alpha1.CauseRollback)) {
		// After a failure, a plain success would read as if the new version were out after all.
		c.title = "Back on an earlier version: " + target
	}
	for _, warning := range e.Data.GetWarnings() {
		if !strings.Contains(c.detail, warning) {
			c.detail += "; " + warning
		}
	}
	// The message of a closed window says when it opens, and its deadline is later.
	if deadline := e.Data.GetDeadline(); deadline != nil && e.Data.GetReason() != decide.WaitWindow {
		c.facts = append(c.facts, fact{"Waits until", deadline.AsTime().Format(time.DateTime) + " UTC"})
	}
	c.facts = slices.DeleteFunc(c.facts, func(f fact) bool { return f.value == "" })
	return c
}

// nextCommand returns what a reader would most likely run.
func nextCommand(e event.Event) string {
	target := fmt.Sprintf("%s/%s -n %s", e.Subject.Kind, e.Subject.Name, e.Subject.Namespace)
	// The message may be read after the next release has begun.
	release := fmt.Sprint(" --release ", e.Data.GetRelease().GetNumber())
	switch e.Type() {
	case subject.TaskAwaiting:
		return "bookend approve " + target + " --task " + e.Data.GetRun().GetTask() + release
	case subject.TaskFailed:
		return "bookend logs " + target + " --task " + e.Data.GetRun().GetTask() + release
	case subject.ReleaseFailed:
		if e.Data.GetReason() == decide.ReasonTaskFailed || e.Data.GetReason() == decide.ReasonAppFailed ||
			e.Data.GetReason() == decide.ReasonMemberFailed {
			return "bookend logs " + target + release
		}
	case subject.ReleaseSucceeded, subject.ReleaseSuperseded, subject.WorkloadDeleted, subject.WorkloadUnmanaged:
		return "bookend history " + target
	}
	return "bookend status " + target
}

// fit returns one line of at most limit bytes. It cuts between characters as they are escaped, never inside one.
func fit(s string, limit int, escape func(string) string) string {
	const more = "…"
	var line strings.Builder
	for _, r := range text.Line(s) {
		escaped := escape(string(r))
		if line.Len()+len(escaped)+len(more) > limit {
			return line.String() + more
		}
		line.WriteString(escaped)
	}
	return line.String()
}

// encode leaves < and > as they are, since the usual escapes are six times as long.
func encode[T slackMessage | teamsMessage](message T) ([]byte, error) {
	var body bytes.Buffer
	encoder := json.NewEncoder(&body)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(message)
	return body.Bytes(), err
}
