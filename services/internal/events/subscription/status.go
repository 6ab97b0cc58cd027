package subscription

import (
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// The reasons of the Ready condition.
const (
	ReasonDelivering        = "Delivering"
	ReasonNoRunner          = "NoRunner"
	ReasonMisconfigured     = "Misconfigured"
	ReasonDeliveryFailed    = "DeliveryFailed"
	ReasonGone              = "Gone"
	ReasonStreamUnreachable = "StreamUnreachable"
)

// Change is what one runner has learnt. Every runner of the pool writes the same status, so a change that tells nothing
// new leaves it as it is.
type Change func(s *Object, now time.Time)

// Ready returns the Ready condition. It is never nil.
func Ready(s *Object) *metav1.Condition {
	if ready := meta.FindStatusCondition(s.Status.Conditions, v1alpha1.SubscriptionReady); ready != nil {
		return ready
	}
	return &metav1.Condition{Status: metav1.ConditionUnknown}
}

func setReady(s *Object, status metav1.ConditionStatus, reason, message string, now time.Time) (changed bool) {
	return meta.SetStatusCondition(&s.Status.Conditions, metav1.Condition{
		Type: v1alpha1.SubscriptionReady, Status: status, Reason: reason, Message: message,
		ObservedGeneration: s.Generation, LastTransitionTime: metav1.NewTime(now),
	})
}

// Delivered is the change after the endpoint took an event.
func Delivered(s *Object, now time.Time) {
	setReady(s, metav1.ConditionTrue, ReasonDelivering, "", now)
}

// HandedOver is the change after an edit gave the subscription to another pool, which may have no runners.
func HandedOver(s *Object, now time.Time) {
	if Ready(s).ObservedGeneration < s.Generation {
		setReady(s, metav1.ConditionUnknown, ReasonNoRunner, "no runner of its new pool has taken it up", now)
	}
}

// Abandoned is the change after the watcher has seen that no runner asks for its events.
func Abandoned(s *Object, now time.Time) {
	setReady(s, metav1.ConditionUnknown, ReasonNoRunner,
		"no runner asks for its events: its pool needs runners with --http-allow", now)
}

// WithoutCommit is the change after a release began that names no commit.
func WithoutCommit(s *Object, _ time.Time) { s.Status.WithoutCommit++ }

// Failed is the change after an error that holds the events up.
func Failed(reason string, err error) Change {
	return func(s *Object, now time.Time) {
		if message := text.Message(text.Line(err.Error())); setReady(s, metav1.ConditionFalse, reason, message, now) {
			s.Status.LastError, s.Status.LastErrorAt = message, new(metav1.NewTime(now))
		}
	}
}

// Rejected is the change after an event was passed over for good. If that event comes again, it counts once.
func Rejected(e event.Event, err error) Change {
	return func(s *Object, now time.Time) {
		Delivered(s, now)
		if s.Status.LastRejected == e.ID {
			return
		}
		s.Status.Rejected++
		s.Status.LastRejected, s.Status.LastErrorAt = e.ID, new(metav1.NewTime(now))
		s.Status.LastError = text.Message(text.Line(
			fmt.Sprintf("passed over %s of %s/%s: %v", e.Type(), e.Subject.Kind, e.Subject.Name, err)))
	}
}

// Checked is the change after a look at the consumer, by a runner that has found nothing wrong with the subscription.
// Only the runner that has the first event knows whether the endpoint still fails, so its word stands.
func Checked(behind int64) Change {
	return func(s *Object, now time.Time) {
		s.Status.Behind = behind
		if ready := Ready(s); behind == 0 || ready.Reason != ReasonDeliveryFailed && ready.Reason != ReasonGone {
			Delivered(s, now)
		}
	}
}

// Unusable is the change after a look at the consumer, by a runner that cannot make out the endpoint.
func Unusable(behind int64, err error) Change {
	return func(s *Object, now time.Time) {
		s.Status.Behind = behind
		Failed(ReasonMisconfigured, err)(s, now)
	}
}
