package subscription

import (
	"slices"

	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// toldByApp are the events of a member that its app's release has too.
var toldByApp = []subject.Type{
	subject.ReleaseStarted, subject.ReleasePassed, subject.ReleaseLive, subject.ReleaseSucceeded, subject.ReleaseFailed,
	subject.ReleaseRetried, subject.ReleaseSuperseded,
}

// RepeatsApp reports whether a chat hears the same from the app of the event's workload, and so is spared this event.
// latest returns the last event that a filter matches, or nil.
// It is called only if the selection may leave the app out.
func (s *Selection) RepeatsApp(
	e event.Event, namespace labels.Set, latest func(filter string) (*event.Event, error),
) (bool, error) {
	d := e.Data
	isAppsWait := d.GetReason() == decide.WaitApp || d.GetReason() == decide.WaitWindow && d.GetEnforced()
	isSame := slices.Contains(toldByApp, e.Type()) || e.Type() == subject.ReleaseWaiting && isAppsWait
	// A warning of the member's own is not in the app's success.
	hasOwnWarning := e.Type() == subject.ReleaseSucceeded && len(d.GetWarnings()) > int(d.GetAppWarnings())
	if !s.layout.IsChat() || !d.GetRelease().GetToldByApp() || !isSame || hasOwnWarning {
		return false, nil
	}
	if s.workloads.Empty() && s.when == nil {
		return true, nil
	}
	app := subject.Subject{
		Cluster: e.Subject.Cluster, Namespace: e.Subject.Namespace, Kind: workload.KindApp, Name: d.GetRelease().GetApp(),
		Type: subject.ReleaseStarted,
	}
	started, err := latest(app.Filter())
	if started == nil {
		return false, err
	}
	asApps := e
	asApps.Data = proto.CloneOf(d)
	asApps.Data.Workload, asApps.Data.Release = started.Data.GetWorkload(), started.Data.GetRelease()
	// If the condition fails on the app's event, the chat does not get that one.
	matches, _ := s.Matches(asApps, namespace)
	return matches, nil
}
