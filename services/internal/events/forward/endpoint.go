// Package forward delivers events to an HTTP endpoint, for `bookend forward` and for subscriptions.
package forward

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"golang.org/x/net/http/httpguts"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subscriber"
)

const (
	timeout  = 30 * time.Second
	maxReply = 64 << 10
)

var client = &http.Client{
	Timeout: timeout,
	// Most redirects turn a POST into a GET, whose success would lose the event. One could also leave the allow-list.
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Endpoint is where events go. Its errors leave out the URL and the host, since either may be a secret.
type Endpoint struct {
	URL    *url.URL
	layout Layout
	header http.Header
	signer *webhooks.Webhook
	// wholeHashes has the short ones that GitHub was asked for. One event is sent at a time.
	wholeHashes map[string]string
}

// IsURL reports whether the text is meant as a URL.
func IsURL(typed string) bool { return strings.Contains(typed, "://") }

// NewEndpoint reads a URL.
func NewEndpoint(typed string, layout Layout) (*Endpoint, error) {
	u, err := url.Parse(strings.TrimSpace(typed))
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, errors.New("the endpoint is not an http or https URL")
	}
	if layout.IsCommitStatus() {
		// People copy the name from the address that they clone.
		u.Path = strings.TrimSuffix(u.Path, ".git")
	}
	switch layout.Format {
	case v1alpha1.FormatGitHub:
		err = checkGitHubURL(u)
	case v1alpha1.FormatGitLab:
		err = encodeGitLabProject(u)
	}
	header := http.Header{"Content-Type": {layout.ContentType()}}
	return &Endpoint{URL: u, layout: layout, header: header, wholeHashes: map[string]string{}}, err
}

// IsSame reports whether a request would go to the same URL with the same headers.
func (e *Endpoint) IsSame(other *Endpoint) bool {
	return e.URL.String() == other.URL.String() && maps.EqualFunc(e.header, other.header, slices.Equal)
}

// SetHeader adds a header to every request.
func (e *Endpoint) SetHeader(name, value string) error {
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
		return errors.New("its name or its value has a character that no header may have")
	}
	if e.layout.IsCommitStatus() && strings.EqualFold(name, "Authorization") && !strings.Contains(value, " ") {
		// A Secret mostly has the token alone.
		value = "Bearer " + value
	}
	e.header.Set(name, value)
	return nil
}

// SetHeaders takes headers that are written like "Name: value".
func (e *Endpoint) SetHeaders(headers []string) error {
	for i, header := range headers {
		if name, value, found := strings.Cut(header, ":"); !found || e.SetHeader(name, value) != nil {
			return fmt.Errorf(`--header number %d is not written like "Name: value"`, i+1)
		}
	}
	return nil
}

// minKey is the fewest bytes that Standard Webhooks allows in a key.
const minKey = 24

// SignWith has every request signed as Standard Webhooks describes.
func (e *Endpoint) SignWith(secret string) (err error) {
	secret = strings.TrimSpace(secret)
	e.signer, err = webhooks.NewWebhook(secret)
	if err != nil || len(strings.TrimPrefix(secret, "whsec_")) < minKey*4/3 {
		return fmt.Errorf("it is not whsec_ followed by %d bytes or more in base64; "+
			"`echo whsec_$(openssl rand -base64 32)` makes one", minKey)
	}
	return nil
}

// Send posts one event that the layout Tells of, and returns nil if the endpoint took it.
func (e *Endpoint) Send(ctx context.Context, m subscriber.Message) error {
	if e.layout.IsCommitStatus() {
		return e.setCommitStatus(ctx, m.Event)
	}
	body, err := e.layout.Render(m, e.header.Get("Content-Type"))
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRejected, err)
	}
	header := e.header.Clone()
	if err := e.identify(header, m.ID, body); err != nil {
		return err
	}
	_, err = e.request(ctx, http.MethodPost, e.URL, header, body)
	return err
}

func (e *Endpoint) setCommitStatus(ctx context.Context, from event.Event) error {
	s, _ := commitStatusOf(from)
	if e.layout.Format == v1alpha1.FormatGitHub {
		return e.tellGitHub(ctx, s)
	}
	return e.tellGitLab(ctx, s)
}

// request also returns the start of the reply's body, which may echo a secret and so stays out of any error.
func (e *Endpoint) request(
	ctx context.Context, method string, to *url.URL, header http.Header, body []byte,
) (string, error) {
	req, err := http.NewRequestWithContext(ctx, method, to.String(), bytes.NewReader(body))
	if err != nil {
		return "", withoutAddress(err)
	}
	req.Header = header.Clone()
	reply, err := client.Do(req)
	if err != nil {
		return "", withoutAddress(err)
	}
	defer reply.Body.Close()
	// The status is the verdict even if the body breaks off.
	text, _ := io.ReadAll(io.LimitReader(reply.Body, maxReply))
	return string(text), judge(e.layout.Format, reply, string(text), time.Now())
}

// identify adds the id by which a receiver tells a repeat, and any signature.
func (e *Endpoint) identify(header http.Header, eventID string, body []byte) error {
	// Dots separate the parts that are signed.
	id, now := url.PathEscape(strings.ReplaceAll(eventID, ".", "_")), time.Now()
	header.Set(webhooks.HeaderWebhookID, id)
	if e.signer == nil {
		return nil
	}
	signature, err := e.signer.Sign(id, now, body)
	header.Set(webhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	header.Set(webhooks.HeaderWebhookSignature, signature)
	return err
}
