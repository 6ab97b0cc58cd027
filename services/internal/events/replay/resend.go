package replay

import (
	"encoding/json"
	"fmt"
	"strings"

	cloudevents "github.com/cloudevents/sdk-go/v2/event"
	"github.com/nats-io/nats.go"

	"github.com/bookend-dev/bookend/proto/event"
)

// Marked returns the event with the attribute replayed set. All else is kept, known to this version or not.
func Marked(body []byte) ([]byte, error) {
	var e cloudevents.Event
	if err := json.Unmarshal(body, &e); err != nil {
		return nil, err
	}
	e.SetExtension("replayed", true)
	return json.Marshal(e)
}

// CheckSubject refuses a subject on which a message could reach the stream, a runner or the server itself.
func CheckSubject(subject string) error {
	tokens := strings.Split(subject, ".")
	for _, token := range tokens {
		if token == "" || strings.ContainsAny(token, "*> \t\r\n") {
			return fmt.Errorf("%q is neither an http or https URL nor a subject like replay.incident-77", subject)
		}
	}
	if tokens[0] == "bookend" || strings.HasPrefix(subject, "$") || strings.HasPrefix(subject, "_INBOX") {
		return fmt.Errorf("%q is reserved: a replay must stay outside the stream, on a subject like replay.incident-77",
			subject)
	}
	return nil
}

// Publish sends one event to the subject, and reports a refusal, which NATS tells only afterwards.
func Publish(conn *nats.Conn, subject string, body []byte) error {
	msg := &nats.Msg{Subject: subject, Data: body, Header: nats.Header{"Content-Type": {event.ContentType}}}
	if err := conn.PublishMsg(msg); err != nil {
		return err
	}
	if err := conn.Flush(); err != nil {
		return err
	}
	return conn.LastError()
}
