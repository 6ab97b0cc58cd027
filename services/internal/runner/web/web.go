// Package web is the `http` executor.
package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/bus"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

const (
	maxRedirects = 5
	maxReply     = 64 << 10
	// secretRetry is how often a missing Secret is looked for. Watching Secrets would take the right to list them all.
	secretRetry = time.Second
)

// Executor sends one request for each attempt.
type Executor struct {
	reader client.Reader
	allow  AllowList
	client *http.Client
}

// New returns an executor that reads tasks and Secrets through reader.
func New(reader client.Reader, allow AllowList) *Executor {
	return &Executor{reader: reader, allow: allow, client: &http.Client{
		// On a reused connection that fails, Go would send a request with an Idempotency-Key a second time.
		Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true, MaxResponseHeaderBytes: maxReply},
		CheckRedirect: func(req *http.Request, via []*http.Request) error {
			if len(via) > maxRedirects {
				return fmt.Errorf("more than %d redirects", maxRedirects)
			}
			if first := via[0]; req.URL.Host != first.URL.Host || req.URL.Scheme != first.URL.Scheme {
				// Any header of the task's may be a secret, and so may the URL that Referer gives away.
				req.Header = http.Header{"Content-Type": first.Header["Content-Type"], "Idempotency-Key": first.Header["Idempotency-Key"]}
			}
			return allow.check(req.URL)
		},
	}}
}

// Execute implements attempt.Executor.
func (e *Executor) Execute(ctx context.Context, a *attempt.Attempt) *pb.Result {
	req, err := e.request(ctx, a)
	for apierrors.IsNotFound(err) || errors.Is(err, errNoKey) {
		a.Waiting(err.Error())
		if !bus.Pause(ctx, secretRetry) {
			result := a.Interrupted(context.Cause(ctx))
			result.Message += ": " + err.Error()
			return result
		}
		req, err = e.request(ctx, a)
	}
	if err != nil {
		return e.failure(ctx, a, "InvalidTask", err)
	}
	if err := e.allow.check(req.URL); err != nil {
		return e.failure(ctx, a, "", err)
	}
	reply, err := e.client.Do(req)
	if err != nil {
		return e.failure(ctx, a, "RequestFailed", err)
	}
	defer reply.Body.Close()

	result := &pb.Result{Outcome: event.Succeeded, Reason: "Completed"}
	if reply.StatusCode/100 != 2 {
		result = attempt.Failure("HTTPStatus", fmt.Sprintf("HTTP status %d", reply.StatusCode))
	}
	result.HttpStatus = int32(reply.StatusCode) //nolint:gosec // It has three digits.
	if lines := a.GetRequest().GetLogTail(); lines > 0 {
		var tail attempt.Tail
		// The status has decided the result, so a reply that breaks off only shortens the tail.
		_, _ = io.CopyN(&tail, reply.Body, maxReply)
		result.LogTail = tail.Lines(lines)
	}
	return result
}

func (e *Executor) failure(ctx context.Context, a *attempt.Attempt, reason string, err error) *pb.Result {
	if ctx.Err() != nil {
		return a.Interrupted(context.Cause(ctx))
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if _, ok := errors.AsType[notAllowedError](err); ok {
		reason = "NotAllowed"
	}
	return attempt.Failure(reason, err.Error())
}
