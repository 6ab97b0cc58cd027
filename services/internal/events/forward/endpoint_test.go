package forward

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
)

func TestRepliesAreJudged(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		format           v1alpha1.Format
		status           int
		retryAfter, body string
		want             string
		wait             time.Duration
	}{
		{status: 204, want: "<nil>"},
		{status: 302, want: "HTTP status 302: use the URL that it redirects to"},
		{status: 413, want: "the endpoint rejects this event: HTTP status 413"},
		{status: 401, body: "bad_token", want: "HTTP status 401"},
		{status: 429, retryAfter: "30", want: "HTTP status 429", wait: 30 * time.Second},
		{status: 503, retryAfter: "Thu, 01 Jan 2026 00:02:00 GMT", want: "HTTP status 503", wait: 2 * time.Minute},
		{status: 503, retryAfter: "999999", want: "HTTP status 503", wait: time.Hour},
		{status: 503, retryAfter: "-1", want: "HTTP status 503"},
		{format: "slack", status: 410, body: "channel_is_archived", want: ErrGone.Error() +
			": HTTP status 410: channel_is_archived"},
		{status: 410, want: ErrGone.Error() + ": HTTP status 410"},
		{format: "slack", status: 404, body: "no /services/T0/secret", want: "HTTP status 404"},
		{format: "teams", status: 200, body: "1", want: "<nil>"},
		{format: "teams", status: 200, body: "Microsoft Teams endpoint returned HTTP error 429", want: "HTTP status 429"},
	} {
		reply := &http.Response{StatusCode: c.status, Header: http.Header{"Retry-After": {c.retryAfter}}}
		err := judge(c.format, reply, c.body, now)
		if busy, _ := errors.AsType[busyError](err); fmt.Sprint(err) != c.want || busy.wait != c.wait {
			t.Errorf("%+v: got %v, and a wait of %s", c, err, busy.wait)
		}
	}
}

func TestAStandardWebhooksLibraryVerifiesTheSignature(t *testing.T) {
	secret := "whsec_" + strings.Repeat("abcd", 8)
	verifier, err := webhooks.NewWebhook(secret)
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, err := io.ReadAll(r.Body); err != nil || verifier.Verify(body, r.Header) != nil {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	for key, want := range map[string]string{
		secret + "\r\n": "<nil>", "whsec_" + strings.Repeat("dcba", 8): "HTTP status 401",
		"whsec_c2hvcnQ=": "24 bytes or more", "a password that is long but is not base64": "in base64",
	} {
		endpoint, err := NewEndpoint(server.URL, Layout{Format: v1alpha1.FormatSlack})
		if err != nil {
			t.Fatal(err)
		}
		if err = endpoint.SignWith(key); err == nil {
			err = endpoint.Send(t.Context(), failure("x"))
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %s", key, err, want)
		}
	}
}

func TestAnErrorHasNoPartOfTheURL(t *testing.T) {
	closed, untrusted := httptest.NewServer(nil), httptest.NewTLSServer(nil)
	defer untrusted.Close()
	closed.Close()
	for url, want := range map[string]string{
		closed.URL: "connection refused", untrusted.URL: "unknown authority", "ftp://127.0.0.1": "not an http or https URL",
	} {
		endpoint, err := NewEndpoint(url+"/hidden?token=hidden", Layout{})
		if err == nil {
			err = endpoint.Send(t.Context(), failure("x"))
		}
		if got := fmt.Sprint(err); !strings.Contains(got, want) || strings.Contains(got, "hidden") ||
			strings.Contains(got, "127.0.0.1") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestARepositorysRateLimitIsWaitedOut(t *testing.T) {
	now := time.Unix(1000, 0)
	for _, c := range []struct {
		status int
		header http.Header
		body   string
		wait   time.Duration
	}{
		{403, http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset": {"1090"}}, "rate limit", 90 * time.Second},
		{429, http.Header{"Ratelimit-Remaining": {"0"}, "Ratelimit-Reset": {"1030"}}, "", 30 * time.Second},
		{403, http.Header{"X-Ratelimit-Remaining": {"7"}, "X-Ratelimit-Reset": {"4000"}}, "a rate limit", time.Minute},
		{403, http.Header{"X-Ratelimit-Remaining": {"7"}, "X-Ratelimit-Reset": {"4000"}}, "not accessible", 0},
	} {
		err := judge(v1alpha1.FormatGitHub, &http.Response{StatusCode: c.status, Header: c.header}, c.body, now)
		if busy, isBusy := errors.AsType[busyError](err); !isBusy || busy.wait != c.wait {
			t.Errorf("%+v: got %v, and a wait of %s", c, err, busy.wait)
		}
	}
}

func TestAnImageIsNamedWithItsRegistry(t *testing.T) {
	for image, want := range map[string]string{
		"nginx": "docker.io/library/nginx", "shop/web": "docker.io/shop/web", "localhost/web": "localhost/web",
		"registry.example:5000/web": "registry.example:5000/web",
	} {
		if got := withRegistry(image); got != want {
			t.Errorf("%s: got %s, want %s", image, got, want)
		}
	}
}

func TestTheLongestContextsFitAndDiffer(t *testing.T) {
	long := subject.Subject{Cluster: "prod", Namespace: "shop", Kind: "deployment", Name: strings.Repeat("a", 252)}
	other := long
	other.Name += "b"
	if a, b := contextOf(long), contextOf(other); a == b || len(a) > maxContext || len(b) > maxContext {
		t.Errorf("got %s and %s", a, b)
	}
}
