// Package outbox stores a decision's events in the Release that it changed, so that both are one write.
package outbox

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
)

// Message is an event as it goes to NATS.
type Message struct {
	Sequence    int64
	Subject, ID string
	Body        []byte
}

// A compressor's tables cost more to make than to use.
var compressors = sync.Pool{New: func() any {
	// The level is valid, which is all that can fail.
	w, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed)
	return w
}}

// Add puts events that follow each other into the release's outbox, in memory.
func Add(rel *v1alpha1.Release, events []event.Event) error {
	if len(events) == 0 {
		return nil
	}
	entry, err := Pack(events)
	rel.Status.Outbox = append(rel.Status.Outbox, entry)
	return err
}

// Pack compresses events, which repeat each other. The API server parses every byte of a Release many times in a write.
func Pack(events []event.Event) (v1alpha1.OutboxEntry, error) {
	var packed bytes.Buffer
	w, _ := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	for _, e := range events {
		body, err := e.Encode()
		if err != nil {
			return v1alpha1.OutboxEntry{}, err
		}
		fmt.Fprintf(w, "%s %s %s\n", e.Subject, e.ID, body)
	}
	err := w.Close()
	first, last := events[0].Data.GetSequence(), events[len(events)-1].Data.GetSequence()
	return v1alpha1.OutboxEntry{First: int64(first), Last: int64(last), Events: packed.Bytes()}, err
}

// Unpack returns an entry's events, in order.
func Unpack(entry v1alpha1.OutboxEntry) ([]Message, error) {
	var lines []byte
	r, err := gzip.NewReader(bytes.NewReader(entry.Events))
	if err == nil {
		lines, err = io.ReadAll(r)
	}
	var messages []Message
	for line := range bytes.Lines(lines) {
		subject, rest, _ := bytes.Cut(bytes.TrimSpace(line), []byte(" "))
		id, body, _ := bytes.Cut(rest, []byte(" "))
		messages = append(messages, Message{
			Sequence: entry.First + int64(len(messages)), Subject: string(subject), ID: string(id), Body: body,
		})
	}
	if err == nil && int64(len(messages)) != entry.Last-entry.First+1 {
		err = errors.New("it holds another number of events")
	}
	if err != nil {
		return nil, fmt.Errorf("the outbox entry of events %d to %d is damaged: %w", entry.First, entry.Last, err)
	}
	return messages, nil
}
