// Package web is the `http` executor.
package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release/condition"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
	"github.com/bookend-dev/bookend/services/internal/runner/egress"
	"github.com/bookend-dev/bookend/services/internal/runner/kube"
)

const (
	maxReply = 64 << 10
	// secretRetry is how often a missing Secret is looked for. Watching Secrets would take the right to list them all.
	secretRetry = time.Second
)

// Executor sends one request for each attempt.
type Executor struct {
	kube   *kube.Client
	client *http.Client
}

// New returns an executor that reads tasks and Secrets from the cluster.
func New(cluster *kube.Client, allow egress.AllowList) *Executor {
	return &Executor{kube: cluster, client: allow.Client(false)}
}

// Execute implements attempt.Executor.
func (e *Executor) Execute(ctx context.Context, a *attempt.Attempt) *pb.Result {
	req, passIf, err := e.prepare(ctx, a)
	for apierrors.IsNotFound(err) || errors.Is(err, kube.ErrNoKey) {
		a.Waiting(err.Error())
		if !pause.For(ctx, secretRetry) {
			return egress.Failure(ctx, a, "", err)
		}
		req, passIf, err = e.prepare(ctx, a)
	}
	if err != nil {
		return egress.Failure(ctx, a, decide.ReasonInvalidTask, err)
	}
	reply, err := e.client.Do(req)
	if err != nil {
		return egress.Failure(ctx, a, "RequestFailed", err)
	}
	defer reply.Body.Close()

	body := sync.OnceValues(func() ([]byte, error) { return io.ReadAll(io.LimitReader(reply.Body, condition.MaxBody+1)) })
	result := verdict(passIf, condition.Response{
		Status: reply.StatusCode, Body: body,
		Version: a.GetRelease().GetVersion(), Image: a.Image(), Params: a.GetRequest().GetParams(),
	})
	result.HttpStatus = int32(reply.StatusCode) //nolint:gosec // It has three digits.
	if lines := a.GetRequest().GetLogTail(); lines > 0 {
		var tail attempt.Tail
		// The result is decided, so a reply that breaks off only shortens the tail.
		read, _ := body()
		_, _ = tail.Write(read[:min(len(read), maxReply)])
		result.LogTail = tail.Lines(lines)
	}
	return result
}
