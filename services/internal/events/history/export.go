package history

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
)

// An export has one CloudEvent on each line, and then an end mark. Each line starts with the attribute bookendsum,
// which covers the rest of the line and the sum before it. So a changed, missing or moved line shows, and so does a
// cut.
const (
	sumPrefix = `{"bookendsum":"`
	sumLength = 16
	endMark   = `{"bookendexport":1}`
	maxLine   = 2 * bus.MaxMessageSize
)

func nextSum(previous string, object []byte) string {
	sum := sha256.Sum256(append([]byte(previous), object...))
	return hex.EncodeToString(sum[:])[:sumLength]
}

// Exporter writes an export.
type Exporter struct {
	W   io.Writer
	sum string
}

// Write adds an event, as it was published.
func (x *Exporter) Write(r Record) error {
	var object bytes.Buffer
	if err := json.Compact(&object, r.Raw); err != nil {
		return err
	}
	return x.line(object.Bytes())
}

// Close adds the end mark.
func (x *Exporter) Close() error { return x.line([]byte(endMark)) }

func (x *Exporter) line(object []byte) error {
	x.sum = nextSum(x.sum, object)
	_, err := fmt.Fprintf(x.W, "%s%s\",%s\n", sumPrefix, x.sum, object[1:])
	return err
}

// File reads an export, or the output of `bookend events -o json`, which has no sums.
type File struct {
	Name string
	Open func() (io.ReadCloser, error)
}

// Read implements Source. It gives every event before a bad line, and then names the line.
func (f File) Read(_ context.Context, q Query, each func(Record) error) error {
	file, err := f.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLine)
	var chain chain
	number := 1
	for ; lines.Scan(); number++ {
		object, err := chain.open(bytes.TrimSpace(lines.Bytes()))
		var e event.Event
		if object != nil {
			e, err = event.Decode(object)
		}
		if err == nil && object != nil && q.Matches(e) {
			err = each(Record{Event: e, Raw: object})
		}
		if err != nil {
			return fmt.Errorf("%s line %d: %w", f.Name, number, err)
		}
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s line %d: it is longer than the limit of %d bytes", f.Name, number, maxLine)
	case err != nil:
		return fmt.Errorf("%s: %w", f.Name, err)
	case chain.sum != "":
		return fmt.Errorf("%s line %d: the export is cut short: its end mark is missing", f.Name, number)
	}
	return nil
}

// chain is the sum so far. It is empty outside an export, so that exports can be joined end to end.
type chain struct{ sum string }

// open returns the event on the line, or nil if it holds none.
func (c *chain) open(line []byte) ([]byte, error) {
	rest, summed := bytes.CutPrefix(line, []byte(sumPrefix))
	switch {
	case len(line) == 0:
		return nil, nil
	case !summed && c.sum == "":
		return bytes.Clone(line), nil
	case !json.Valid(line):
		return nil, errors.New("it is cut short or damaged")
	case !summed || len(rest) < sumLength+2:
		return nil, errors.New("it was edited: its bookendsum is gone")
	}
	object := append([]byte("{"), rest[sumLength+2:]...)
	c.sum = nextSum(c.sum, object)
	if c.sum != string(rest[:sumLength]) {
		return nil, errors.New("it was edited, or a line before it was removed")
	}
	if string(object) == endMark {
		c.sum = ""
		return nil, nil
	}
	return object, nil
}
