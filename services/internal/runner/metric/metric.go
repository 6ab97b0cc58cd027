// Package metric is the `metric` executor.
package metric

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/param"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
	"github.com/bookend-dev/bookend/services/internal/runner/egress"
	"github.com/bookend-dev/bookend/services/internal/runner/kube"
)

// Executor queries a Prometheus API afresh for each measurement.
type Executor struct {
	Kube  *kube.Client
	Allow egress.AllowList
}

// Execute implements attempt.Executor.
func (e Executor) Execute(ctx context.Context, a *attempt.Attempt) *pb.Result {
	check := a.GetRequest().GetMetric()
	query, err := expand(check.GetQuery(), a.ByName())
	if err != nil {
		return attempt.Failure(decide.ReasonInvalidTask, err.Error())
	}
	address, err := param.ExpandURL(check.GetUrl(), a.ByName())
	if err != nil {
		return attempt.Failure(decide.ReasonInvalidTask, "metric."+err.Error())
	}
	header, err := e.header(ctx, a)
	for apierrors.IsNotFound(err) {
		a.Waiting(err.Error())
		if !pause.For(ctx, time.Second) {
			return egress.Failure(ctx, a, "", err)
		}
		header, err = e.header(ctx, a)
	}
	if err != nil {
		return egress.Failure(ctx, a, decide.ReasonInvalidTask, err)
	}
	server := prometheus{client: e.Allow.Client(check.GetInsecureSkipVerify()), url: address, header: header}
	for until := time.Now().Add(check.GetSustain().AsDuration()); ; {
		left := time.Until(until)
		value, err := server.measureDespiteErrors(ctx, query)
		if unusable, ok := errors.AsType[unusableError](err); ok {
			return attempt.Failure(unusable.reason, unusable.message)
		}
		if err != nil {
			return egress.Failure(ctx, a, "QueryFailed", err)
		}
		result := judge(check, value)
		if result.GetOutcome() != event.Succeeded || left <= 0 {
			return result
		}
		if !pause.For(ctx, min(time.Until(until), max(check.GetInterval().AsDuration(), time.Second))) {
			return a.Interrupted(context.Cause(ctx))
		}
	}
}

func judge(check *pb.Metric, value float64) *pb.Result {
	number := func(f float64) string { return strconv.FormatFloat(f, 'g', -1, 64) }
	measured := "measured " + number(value)
	result := &pb.Result{Outcome: event.Succeeded, Reason: "Completed", Message: measured}
	switch least, most := check.Min, check.Max; {
	case least != nil && value < *least:
		result = attempt.Failure("OutOfBounds", measured+", below the min of "+number(*least))
	case most != nil && value > *most:
		result = attempt.Failure("OutOfBounds", measured+", above the max of "+number(*most))
	case check.GetExclusive() && (least != nil && value == *least || most != nil && value == *most):
		result = attempt.Failure("OutOfBounds", measured+", which is the bound itself")
	}
	// JSON has no number for infinity.
	if !math.IsInf(value, 0) {
		result.Value = &value
	}
	return result
}

// header returns the credentials, with the task's own headers over them.
// It reads those from the cluster, because their values must not travel in an event.
func (e Executor) header(ctx context.Context, a *attempt.Attempt) (http.Header, error) {
	check := a.GetRequest().GetMetric()
	header, err := e.credentials(ctx, check)
	if err != nil || len(check.GetHeaders()) == 0 {
		return header, err
	}
	spec, err := e.Kube.Definition(ctx, a.Event)
	switch {
	case err != nil:
		return nil, err
	case spec.Metric == nil || spec.Metric.URL != check.GetUrl():
		// The new definition's credentials must not go to the old one's server.
		return nil, errors.New("its definition has changed since the attempt was requested")
	}
	return header, e.Kube.SetHeaders(ctx, header, check.GetSecretNamespace(), spec.Metric.Headers, a.ByName())
}

func (e Executor) credentials(ctx context.Context, check *pb.Metric) (http.Header, error) {
	req := http.Request{Header: http.Header{}}
	if check.GetSecret() == "" {
		return req.Header, nil
	}
	secret, err := e.Kube.CoreV1().Secrets(check.GetSecretNamespace()).Get(ctx, check.GetSecret(), metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	value := func(key string) string { return strings.TrimSpace(string(secret.Data[key])) }
	switch user := cmp.Or(value("username"), value("user")); {
	case value("token") != "":
		req.Header.Set("Authorization", "Bearer "+value("token"))
	case user != "":
		req.SetBasicAuth(user, value("password"))
	default:
		return nil, fmt.Errorf("secret %q has neither the key token nor the keys username and password", check.GetSecret())
	}
	return req.Header, nil
}
