// Package event reads and writes Bookend's messages: CloudEvents 1.0 in structured JSON.
package event

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	cloudevents "github.com/cloudevents/sdk-go/v2/event"
	"google.golang.org/protobuf/encoding/protojson"

	bookendv1 "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/subject"
)

// ContentType is the Content-Type header of every message.
const ContentType = cloudevents.ApplicationCloudEventsJSON

// The values of a result's outcome.
const (
	Succeeded = "succeeded"
	Failed    = "failed"
	TimedOut  = "timed-out"
	Cancelled = "cancelled"
	Skipped   = "skipped"
	Unknown   = "unknown"
)

const traceParent = "traceparent"

// Event is one Bookend message.
type Event struct {
	// ID is the same on every delivery.
	ID string
	// Subject is the NATS subject, which is also the CloudEvent's `subject`.
	Subject     subject.Subject
	Time        time.Time
	TraceParent string
	Data        *bookendv1.Event
}

// Type returns the event's `<noun>.<verb>`.
func (e Event) Type() subject.Type { return e.Subject.Type }

// Encode returns the message body, on one line.
func (e Event) Encode() ([]byte, error) {
	spaced, err := protojson.Marshal(e.Data)
	if err != nil {
		return nil, fmt.Errorf("encode event %s: %w", e.ID, err)
	}
	// protojson varies its spacing on purpose.
	var data bytes.Buffer
	if err := json.Compact(&data, spaced); err != nil {
		return nil, fmt.Errorf("encode event %s: %w", e.ID, err)
	}
	ce := cloudevents.New()
	ce.SetID(e.ID)
	ce.SetType(e.Type().CloudEvent())
	ce.SetSource("/bookend/" + e.Subject.Cluster)
	ce.SetSubject(e.Subject.String())
	ce.SetTime(e.Time)
	ce.SetExtension(traceParent, e.TraceParent)
	ce.SetDataContentType(cloudevents.ApplicationJSON)
	ce.DataEncoded = data.Bytes()
	return ce.MarshalJSON()
}

// Decode reads a message body. It passes over fields that this version does not know.
func Decode(body []byte) (Event, error) {
	var ce cloudevents.Event
	if err := json.Unmarshal(body, &ce); err != nil {
		return Event{}, fmt.Errorf("not a CloudEvent: %w", err)
	}
	if err := ce.Validate(); err != nil {
		return Event{}, fmt.Errorf("not a CloudEvent: %w", err)
	}
	s, err := subject.Parse(ce.Subject())
	if err != nil {
		return Event{}, err
	}
	if ce.Type() != s.Type.CloudEvent() {
		return Event{}, fmt.Errorf("type %q does not fit subject %q", ce.Type(), ce.Subject())
	}
	data := &bookendv1.Event{}
	if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(ce.Data(), data); err != nil {
		return Event{}, fmt.Errorf("data of event %q: %w", ce.ID(), err)
	}
	parent, _ := ce.Extensions()[traceParent].(string)
	return Event{ID: ce.ID(), Subject: s, Time: ce.Time(), TraceParent: parent, Data: data}, nil
}
