package outbox

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// WithoutPools returns the entry with its requests on subjects that no runner reads.
// It is for a stream that was lost: that may have delivered the requests, and the claims on them are gone.
func WithoutPools(entry v1alpha1.OutboxEntry) (v1alpha1.OutboxEntry, error) {
	messages, err := Unpack(entry)
	if err != nil {
		return entry, err
	}
	events := make([]event.Event, len(messages))
	for i, m := range messages {
		if events[i], err = event.Decode(m.Body); err != nil {
			return entry, err
		}
		if events[i].Type() == subject.TaskRequested {
			events[i].Subject = decide.WithoutPool(events[i].Subject)
		}
	}
	return Pack(events)
}

// StreamLost reports whether the release's requests went to another stream than the one that has this epoch.
func StreamLost(s *v1alpha1.ReleaseStatus, epoch string) bool {
	return epoch != "" && s.Stream != "" && s.Stream != epoch
}

// After returns the entries that have an event after this sequence number.
func After(entries []v1alpha1.OutboxEntry, sequence int64) []v1alpha1.OutboxEntry {
	at := slices.IndexFunc(entries, func(e v1alpha1.OutboxEntry) bool { return e.Last > sequence })
	if at < 0 {
		return nil
	}
	return entries[at:]
}

// OnlyInforms reports whether nothing but a reader waits for this event, so that it may be stored with a later write.
// s is the release's status after the decision.
func OnlyInforms(e event.Event, s *v1alpha1.ReleaseStatus) bool {
	switch e.Type() {
	case subject.ReleaseWaiting:
		usual := []string{
			decide.WaitNoRevision, decide.WaitTaskRunning, decide.WaitPods, decide.WaitOldPods, decide.WaitApply,
		}
		return slices.Contains(usual, s.Reason) && s.Progress.Trouble == ""
	case subject.ReleaseNoted:
		return true
	case subject.TaskRecorded:
		return e.Data.GetResult() == nil && e.Data.GetMessage() == ""
	}
	return false
}
