package reconcile

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/text"
)

// announceAfter spares the API server an Event for each wait that ends before a person could look.
const announceAfter = 3 * time.Second

func (p *pass) reference() *corev1.ObjectReference {
	ref := &corev1.ObjectReference{Namespace: p.key.Namespace, Name: p.key.Name, Kind: p.key.Kind, UID: p.history.Head().Spec.Workload.UID}
	for _, owner := range p.history.Head().OwnerReferences {
		ref.APIVersion, ref.Kind = owner.APIVersion, owner.Kind
	}
	return ref
}

// announce shows bad news in `kubectl describe` of the workload.
func (p *pass) announce(e event.Event) {
	warn := func(reason string) {
		p.Recorder.Event(p.reference(), corev1.EventTypeWarning, reason, text.Line(e.Data.GetMessage()))
	}
	switch {
	case e.Type() == subject.ReleaseFailed:
		warn("ReleaseFailed")
	case e.Type() == subject.ReleaseSlipped:
		warn("PodSlipped")
	case e.Type() == subject.ReleaseReverting:
		warn("ReleaseReverting")
	case e.Type() == subject.ReleaseSucceeded && len(e.Data.GetWarnings()) > 0:
		warn("ReleaseWarning")
	}
}

// announceWait shows there, too, why the release waits for a task.
func (p *pass) announceWait() {
	s, m := &p.history.Head().Status, p.memo
	if s.State.Finished() || s.Reason == decide.WaitPods || m.draft != nil {
		m.wait = ""
		return
	}
	wait := text.Line(s.Message)
	if p.epoch.get() == "" && s.Reason == decide.WaitTaskQueued {
		wait += " (the watcher cannot reach NATS)"
	}
	if m.wait != wait {
		m.wait, m.waitSince, m.announced = wait, time.Now(), false
	}
	switch {
	case m.announced || wait == "" || p.putOff(m.waitSince, announceAfter):
	case s.State == v1alpha1.StateHeld:
		m.announced = true
		p.Recorder.Event(p.reference(), corev1.EventTypeNormal, "ReleaseHeld", wait)
	default:
		m.announced = true
		p.Recorder.Event(p.reference(), corev1.EventTypeNormal, "ReleaseWaiting", wait)
	}
}
