package egress

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

const (
	maxRedirects = 5
	maxHeaders   = 64 << 10
)

// Client returns one that sends no request, first or redirected, to a host that is not on the list.
func (l AllowList) Client(insecureSkipVerify bool) *http.Client {
	return &http.Client{
		Transport: guarded{allow: l, next: &http.Transport{
			// On a reused connection that fails, Go would send a request with an Idempotency-Key a second time.
			DisableKeepAlives: true,
			Proxy:             http.ProxyFromEnvironment, MaxResponseHeaderBytes: maxHeaders,
			TLSClientConfig: &tls.Config{InsecureSkipVerify: insecureSkipVerify}, //nolint:gosec // The task asks for it.
		}},
		CheckRedirect: func(req *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return fmt.Errorf("more than %d redirects", maxRedirects)
			}
			if method := via[0].Method; req.Method != method && req.Response.StatusCode != http.StatusSeeOther {
				// Only 303 says that the request was carried out. After the others, a GET would pass with nothing done.
				return fmt.Errorf("HTTP status %d would turn the %s into a %s: use the URL that it redirects to",
					req.Response.StatusCode, method, req.Method)
			}
			if first := via[0]; req.URL.Host != first.URL.Host || req.URL.Scheme != first.URL.Scheme {
				// Any header of the task's may be a secret, and so may the URL that Referer gives away.
				//nolint:gosec // It drops all others.
				req.Header = http.Header{
					"Content-Type": first.Header["Content-Type"], "Idempotency-Key": first.Header["Idempotency-Key"],
				}
			}
			return nil
		},
	}
}

type guarded struct {
	allow AllowList
	next  http.RoundTripper
}

func (g guarded) RoundTrip(req *http.Request) (*http.Response, error) {
	if err := g.allow.Check(req.URL); err != nil {
		return nil, err
	}
	return g.next.RoundTrip(req)
}

// Failure returns the result of an attempt that got no reply. It leaves the URL out, since that may be a secret.
func Failure(ctx context.Context, a *attempt.Attempt, reason string, err error) *pb.Result {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if ctx.Err() != nil {
		result := a.Interrupted(context.Cause(ctx))
		if !errors.Is(err, context.Cause(ctx)) {
			result.Message = text.Message(result.GetMessage() + ": " + err.Error())
		}
		return result
	}
	if _, ok := errors.AsType[notAllowedError](err); ok {
		reason = "NotAllowed"
	}
	return attempt.Failure(reason, err.Error())
}
