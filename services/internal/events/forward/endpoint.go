// Package forward delivers events to an HTTP endpoint.
package forward

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/bookend-dev/bookend/proto/event"
)

const timeout = 30 * time.Second

// ErrRejected marks a reply that says that the event itself is at fault, so that sending it again will not help.
var ErrRejected = errors.New("the endpoint rejects this event")

// Endpoint takes CloudEvents in structured mode.
type Endpoint struct {
	url    string
	header http.Header
	client *http.Client
}

// IsURL reports whether the text is meant as a URL.
func IsURL(typed string) bool { return strings.Contains(typed, "://") }

// NewEndpoint reads a URL, and headers that are written like "Name: value".
func NewEndpoint(typed string, headers []string) (Endpoint, error) {
	u, err := url.Parse(strings.TrimSpace(typed))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Endpoint{}, errors.New("the endpoint is not an http or https URL")
	}
	e := Endpoint{url: u.String(), header: http.Header{"Content-Type": {event.ContentType}}, client: &http.Client{
		Timeout: timeout,
		// Most redirects turn a POST into a GET, whose success would lose the event.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	for i, header := range headers {
		name, value, found := strings.Cut(header, ":")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !found || !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return Endpoint{}, fmt.Errorf(`--header number %d is not written like "Name: value"`, i+1)
		}
		e.header.Set(name, value)
	}
	return e, nil
}

// Post returns nil on a 2xx reply. Its errors leave the URL out, since that may be a secret.
func (e Endpoint) Post(ctx context.Context, body []byte) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header = e.header.Clone()
	reply, err := e.client.Do(req)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		return withURL.Err
	}
	defer reply.Body.Close()
	// Reading it lets the connection be used again.
	_, _ = io.CopyN(io.Discard, reply.Body, 64<<10)
	switch code := reply.StatusCode; {
	case code/100 == 2:
		return nil
	case slices.Contains([]int{
		http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity,
	}, code):
		return fmt.Errorf("%w: HTTP status %d", ErrRejected, code)
	default:
		return fmt.Errorf("HTTP status %d", code)
	}
}
