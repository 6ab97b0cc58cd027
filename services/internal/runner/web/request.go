package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/condition"
	"github.com/bookend-dev/bookend/services/internal/release/param"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// definition reads the task from the cluster, because its URL and headers must not travel in an event.
func (e *Executor) definition(ctx context.Context, a *attempt.Attempt) (*v1alpha1.HTTPTask, error) {
	spec, err := e.kube.Definition(ctx, a.Event)
	if err != nil {
		return nil, err
	}
	if spec.HTTP == nil {
		return nil, errors.New("it is no longer an http task")
	}
	return spec.HTTP, nil
}

// prepare returns the request, and the expression that judges its reply if the task has one.
func (e *Executor) prepare(ctx context.Context, a *attempt.Attempt) (*http.Request, *condition.PassIf, error) {
	task, err := e.definition(ctx, a)
	if err != nil {
		return nil, nil, err
	}
	var passIf *condition.PassIf
	if task.PassIf != "" {
		if passIf, err = condition.CompilePassIf(task.PassIf, a.GetRequest().GetParams()); err != nil {
			return nil, nil, fmt.Errorf("http.passIf: %w", err)
		}
	}
	req, err := e.request(ctx, a, task)
	return req, passIf, err
}

func (e *Executor) request(ctx context.Context, a *attempt.Attempt, task *v1alpha1.HTTPTask) (*http.Request, error) {
	namespace := cmp.Or(task.SecretNamespace, a.GetWorkload().GetNamespace())
	target, err := e.kube.Value(ctx, namespace, task.URL, task.URLFrom)
	if err != nil {
		return nil, err
	}
	header := http.Header{
		"Content-Type": {"application/json"}, "Idempotency-Key": {idempotencyKey(a)}, "Traceparent": {a.TraceParent},
	}
	method, variables := cmp.Or(task.Method, http.MethodPost), a.ByName()
	if err := e.kube.SetHeaders(ctx, header, namespace, task.Headers, variables); err != nil {
		return nil, err
	}
	if target, err = param.ExpandURL(target, variables); err != nil {
		return nil, fmt.Errorf("http.%w", err)
	}
	body, err := param.ExpandBody(task.Body, header.Get("Content-Type"), variables)
	if err != nil {
		return nil, fmt.Errorf("http.body: %w", err)
	}
	if task.Body == "" && method != http.MethodGet && method != http.MethodHead {
		body = variables[attempt.ContextVariable]
	}
	req, err := http.NewRequestWithContext(ctx, method, target, strings.NewReader(body))
	if err != nil || req.URL.Scheme != "http" && req.URL.Scheme != "https" {
		// The parser's error would quote the URL, which may be a secret.
		return nil, errors.New("its URL is not a valid http or https URL")
	}
	req.Header = header
	return req, nil
}

// idempotencyKey is the same for every attempt, so that a receiver can tell a retry from a new release.
func idempotencyKey(a *attempt.Attempt) string {
	return a.GetRelease().GetUid() + "/" + a.GetRun().GetPhase() + "/" + a.GetRun().GetTask()
}
