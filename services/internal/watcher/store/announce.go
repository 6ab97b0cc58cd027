package store

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// announceAfter is how long a wait must last before it gets an Event. Nobody would see that of a shorter one.
const announceAfter = 3 * time.Second

// shownWait is the current wait, since when it holds, and whether `kubectl describe` shows it.
type shownWait struct {
	message   string
	since     time.Time
	announced bool
}

// Warn shows bad news in `kubectl describe` of the workload or app.
func (l Announcer) Warn(reason, message string) {
	l.Recorder.Event(l.owner(), corev1.EventTypeWarning, reason, text.Line(message))
}

func (l Announcer) owner() *corev1.ObjectReference {
	head := l.History.Head()
	ref := &corev1.ObjectReference{
		Namespace: l.Key.Namespace, Name: l.Key.Name, Kind: l.Key.Kind, UID: head.Spec.Workload.UID,
	}
	for _, owner := range head.OwnerReferences {
		ref.APIVersion, ref.Kind = owner.APIVersion, owner.Kind
	}
	return ref
}

func (l Announcer) announce(e event.Event) {
	switch message := e.Data.GetMessage(); {
	case e.Type() == subject.ReleaseFailed:
		l.Warn("ReleaseFailed", message)
	case e.Type() == subject.ReleaseRefused:
		l.Warn("ActionRefused", message)
	case e.Type() == subject.ReleaseSlipped:
		l.Warn("PodSlipped", message)
	case e.Type() == subject.ReleaseEndangered:
		l.Warn("ReleaseEndangered", message)
	case e.Type() == subject.ReleaseStopping:
		l.Warn("ReleaseStopping", "the old pods are stopped for mid tasks")
	case e.Type() == subject.ReleaseReverting:
		l.Warn("ReleaseReverting", message)
	case e.Type() == subject.ReleaseSucceeded && len(e.Data.GetWarnings()) > 0:
		l.Warn("ReleaseWarning", message)
	}
}

// AnnounceWait shows in `kubectl describe` why the release waits, unless it is for pods that have no trouble.
func (l Announcer) AnnounceWait() {
	s, shown := &l.History.Head().Status, &l.memo.wait
	isUsual := s.Reason == decide.WaitPods && s.Progress.Trouble == ""
	if s.State.Finished() || isUsual || l.memo.deferred != nil {
		*shown = shownWait{}
		return
	}
	message := text.Line(s.Message)
	if shown.message != message {
		*shown = shownWait{message: message, since: l.Clock.Now()}
	}
	if shown.announced || message == "" || l.WaitsUntil(shown.since.Add(announceAfter)) {
		return
	}
	reason := "ReleaseWaiting"
	if s.State == v1alpha1.StateHeld {
		reason = "ReleaseHeld"
	}
	shown.announced = true
	l.Recorder.Event(l.owner(), corev1.EventTypeNormal, reason, message)
}
