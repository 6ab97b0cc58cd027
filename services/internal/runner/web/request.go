package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// definition reads the task from the cluster, because its URL and headers must not travel in an event.
func (e *Executor) definition(ctx context.Context, a *attempt.Attempt) (*v1alpha1.HTTPTask, error) {
	var spec *v1alpha1.TaskSpec
	var err error
	if a.GetRequest().GetDefinitionKind() == v1alpha1.KindClusterTask {
		spec, err = e.kube.ClusterTask(ctx, a.GetRun().GetTask())
	} else {
		spec, err = e.kube.Task(ctx, a.GetWorkload().GetNamespace(), a.GetRun().GetTask())
	}
	if err != nil {
		return nil, err
	}
	if spec.HTTP == nil {
		return nil, errors.New("it is no longer an http task")
	}
	return spec.HTTP, nil
}

func (e *Executor) request(ctx context.Context, a *attempt.Attempt) (*http.Request, error) {
	task, err := e.definition(ctx, a)
	if err != nil {
		return nil, err
	}
	namespace := cmp.Or(task.SecretNamespace, a.GetWorkload().GetNamespace())
	target, err := e.value(ctx, namespace, task.URL, task.URLFrom)
	if err != nil {
		return nil, err
	}
	header := http.Header{
		"Content-Type": {"application/json"}, "Idempotency-Key": {idempotencyKey(a)}, "Traceparent": {a.TraceParent},
	}
	for _, h := range task.Headers {
		value, err := e.value(ctx, namespace, h.Value, h.ValueFrom)
		if err != nil {
			return nil, err
		}
		header.Set(h.Name, value)
	}

	method, variables := cmp.Or(task.Method, http.MethodPost), a.Variables()
	body, err := expand(task.Body, header.Get("Content-Type"), variables)
	if err != nil {
		return nil, err
	}
	if task.Body == "" && method != http.MethodGet && method != http.MethodHead {
		body = variables[slices.IndexFunc(variables, func(v attempt.Variable) bool {
			return v.Name == attempt.ContextVariable
		})].Value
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

func (e *Executor) value(ctx context.Context, namespace, literal string, from *v1alpha1.SecretKey) (string, error) {
	if from == nil {
		return literal, nil
	}
	return e.kube.SecretValue(ctx, namespace, from.Secret, from.Key)
}
