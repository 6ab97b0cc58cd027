package outbox

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

func waits(messages ...string) (events []event.Event) {
	on := subject.Subject{
		Cluster: "prod", Namespace: "shop", Kind: "deployment", Name: "web", Type: subject.ReleaseWaiting,
		Detail: []string{"1"},
	}
	sequence := uint32(7)
	for _, message := range messages {
		events = append(events, event.Event{
			ID: fmt.Sprint("uid-", sequence), Subject: on, Data: &pb.Event{Sequence: sequence, Message: message},
		})
		sequence++
	}
	return events
}

func TestEventsComeOutAsTheyWentIn(t *testing.T) {
	events := waits("two  spaces", "a line\r\nand another\n", "")
	entry, err := Pack(events)
	if err != nil {
		t.Fatal(err)
	}
	messages, err := Unpack(entry)
	if err != nil || len(messages) != len(events) {
		t.Fatalf("got %d messages and %v", len(messages), err)
	}
	for i, m := range messages {
		want := events[i]
		got, err := event.Decode(m.Body)
		if err != nil || m.ID != want.ID || m.Subject != want.Subject.String() ||
			m.Sequence != int64(want.Data.GetSequence()) ||
			got.Data.GetMessage() != want.Data.GetMessage() {
			t.Errorf("event %d came out as %s on %s: %s (%v)", i, m.ID, m.Subject, m.Body, err)
		}
	}
}

func TestADamagedEntryGivesNoEvents(t *testing.T) {
	whole, err := Pack(waits("one", "two"))
	if err != nil {
		t.Fatal(err)
	}
	cut, miscounted := whole, whole
	cut.Events = whole.Events[:len(whole.Events)-1]
	miscounted.Last++
	for _, entry := range []v1alpha1.OutboxEntry{cut, miscounted} {
		if messages, err := Unpack(entry); len(messages) > 0 || err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("got %d messages and %v", len(messages), err)
		}
	}
}
