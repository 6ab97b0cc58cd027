// Package outbox stores a decision's events in the Release that it changed, so that both are one write.
package outbox

import (
	"encoding/json"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/decide"
)

// Record applies the fact to the release in memory and adds the events that follow to its outbox.
func Record(rel *v1alpha1.Release, fact *pb.Fact, now time.Time) ([]event.Event, error) {
	events := decide.Apply(rel, fact, now)
	for _, e := range events {
		entry, err := Entry(e)
		if err != nil {
			return nil, err
		}
		rel.Status.Outbox = append(rel.Status.Outbox, entry)
	}
	return events, nil
}

// Entry returns the event as the outbox keeps it.
func Entry(e event.Event) (v1alpha1.OutboxEntry, error) {
	body, err := e.Encode()
	return v1alpha1.OutboxEntry{Sequence: int64(e.Data.GetSequence()), ID: e.ID, Subject: e.Subject.String(), Body: string(body)}, err
}

// SuspendedAnnotation on the webhook configuration turns Bookend off. It holds the Action of `bookend unhold --all`.
const SuspendedAnnotation = v1alpha1.Prefix + "suspended"

// Suspension returns the facts that end a release when Bookend is turned off with this annotation.
func Suspension(rel *v1alpha1.Release, annotation string) []*pb.Fact {
	var facts []*pb.Fact
	action := v1alpha1.Action{Actor: "unknown"}
	// An annotation that was written by hand suspends all the same.
	_ = json.Unmarshal([]byte(annotation), &action)
	action.Type, action.Enforced = v1alpha1.ActionUnhold, true
	if decide.Holding(&rel.Status) && rel.Status.Ended == "" {
		facts = append(facts, &pb.Fact{Kind: &pb.Fact_Action{Action: decide.ActionToProto(action)}})
	}
	message := "Bookend was suspended by " + action.Actor
	if action.Reason != "" {
		message += ": " + action.Reason
	}
	return append(facts, End(decide.EndUnmanaged, message))
}

// End returns the fact that a release is no longer its workload's current one.
func End(reason, message string) *pb.Fact {
	return &pb.Fact{Kind: &pb.Fact_End{End: &pb.End{Reason: reason, Message: message}}}
}
