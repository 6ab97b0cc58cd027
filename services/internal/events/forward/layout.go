package forward

import (
	"cmp"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/proto/subscriber"
	"github.com/bookend-dev/bookend/services/internal/release/condition"
	"github.com/bookend-dev/bookend/services/internal/release/param"
)

// Layout says what a request's body is. With neither field, it is the CloudEvent.
type Layout struct {
	Format v1alpha1.Format
	// Body is a template of the user's own.
	Body string
}

// IsChat reports whether people read the messages.
func (l Layout) IsChat() bool {
	return l.Format == v1alpha1.FormatSlack || l.Format == v1alpha1.FormatTeams
}

// IsCommitStatus reports whether the endpoint is a repository, whose commits get a status.
func (l Layout) IsCommitStatus() bool {
	return l.Format == v1alpha1.FormatGitHub || l.Format == v1alpha1.FormatGitLab
}

// Tells reports whether the layout has anything to say of the event.
func (l Layout) Tells(e event.Event) bool {
	if !l.IsCommitStatus() {
		return true
	}
	_, isNews := commitStatusOf(e)
	// These two say too little to spend one of GitLab's two descriptions on. The next event is at hand.
	saysLittle := e.Type() == subject.ReleaseStarted || e.Type() == subject.ReleaseRetried
	return isNews && (!saysLittle || l.Format != v1alpha1.FormatGitLab)
}

// ContentType returns what a header of the user's may replace.
func (l Layout) ContentType() string {
	switch {
	case l.IsChat():
		return "application/json; charset=utf-8"
	case l.Body != "" || l.IsCommitStatus():
		return "application/json"
	}
	return event.ContentType
}

// Render returns the body for an event.
func (l Layout) Render(m subscriber.Message, contentType string) ([]byte, error) {
	switch {
	case l.Body != "":
		body, err := param.ExpandBody(l.Body, contentType, variables(m.Event))
		return []byte(body), err
	case l.Format == v1alpha1.FormatCDEvents:
		return asCDEvent(m.Event, m.Body)
	case l.Format == v1alpha1.FormatSlack:
		return asSlack(chatOf(m.Event))
	case l.Format == v1alpha1.FormatTeams:
		return asTeams(chatOf(m.Event))
	}
	return m.Body, nil
}

// variables have the names of a task's, where a task has the same one.
func variables(e event.Event) map[string]string {
	d, release, c := e.Data, e.Data.GetRelease(), chatOf(e)
	return map[string]string{
		"BOOKEND_EVENT": string(e.Type()), "BOOKEND_EVENT_ID": e.ID,
		"BOOKEND_CLUSTER": e.Subject.Cluster, "BOOKEND_NAMESPACE": e.Subject.Namespace,
		"BOOKEND_KIND": d.GetWorkload().GetKind(), "BOOKEND_WORKLOAD": e.Subject.Name,
		"BOOKEND_RELEASE": release.GetName(), "BOOKEND_VERSION": release.GetVersion(),
		"BOOKEND_COMMIT": release.GetCommit(),
		"BOOKEND_CAUSES": strings.Join(release.GetCauses(), ","), "BOOKEND_DEPLOYER": release.GetDeployer(),
		"BOOKEND_IMAGE": condition.FirstImage(release).GetImage(), "BOOKEND_PREVIOUS_IMAGE": condition.PreviousImage(release),
		"BOOKEND_PHASE": cmp.Or(d.GetRun().GetPhase(), d.GetPhase()), "BOOKEND_TASK": d.GetRun().GetTask(),
		"BOOKEND_REASON": cmp.Or(d.GetResult().GetReason(), d.GetReason()),
		"BOOKEND_TITLE":  c.title, "BOOKEND_MESSAGE": c.detail, "BOOKEND_COMMAND": c.command,
		"TRACEPARENT": e.TraceParent,
	}
}
