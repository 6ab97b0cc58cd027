package metric

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	promv1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"

	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

const (
	maxReply = 1 << 20
	// maxErrors is how many queries in a row may fail for a passing reason, with errorPause between them.
	maxErrors  = 3
	errorPause = time.Second
)

// passingError is one that the next query may not have: the server is away, overloaded or being replaced.
type passingError struct{ error }

func (e passingError) Unwrap() error { return e.error }

// unusableError is an answer that is not one number.
type unusableError struct{ reason, message string }

func (e unusableError) Error() string { return e.message }

// prometheus is a Prometheus API, reached with the task's credentials.
type prometheus struct {
	client *http.Client
	url    string
	header http.Header
}

// URL implements api.Client.
func (p prometheus) URL(endpoint string, _ map[string]string) *url.URL {
	// measure has parsed it.
	base, _ := url.Parse(p.url)
	return base.JoinPath(endpoint)
}

// Do implements api.Client. The library's own has no limit on the reply.
func (p prometheus) Do(ctx context.Context, req *http.Request) (*http.Response, []byte, error) {
	maps.Copy(req.Header, p.header)
	response, err := p.client.Do(req.WithContext(ctx)) //nolint:gosec // The client keeps to the allow-list.
	if _, ok := errors.AsType[*net.OpError](err); ok || errors.Is(err, io.EOF) {
		err = passingError{err}
	}
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	switch {
	case err != nil:
		err = passingError{err}
	case response.StatusCode >= http.StatusInternalServerError || response.StatusCode == http.StatusTooManyRequests:
		err = passingError{fmt.Errorf("the server answered with HTTP status %d", response.StatusCode)}
	case len(body) == maxReply:
		err = unusableError{"Ambiguous", "the query gives over 1 MiB, and a check needs one value"}
	case !json.Valid(body):
		err = fmt.Errorf("the reply, with HTTP status %d, is not a Prometheus API's", response.StatusCode)
	}
	return response, body, err
}

// measureDespiteErrors asks again after a passing error, which says nothing of the release.
func (p prometheus) measureDespiteErrors(ctx context.Context, query string) (float64, error) {
	for failed := 0; ; failed++ {
		value, err := p.measure(ctx, query)
		if _, passing := errors.AsType[passingError](err); !passing || failed == maxErrors || !pause.For(ctx, errorPause) {
			return value, err
		}
	}
}

func (p prometheus) measure(ctx context.Context, query string) (float64, error) {
	if _, err := url.Parse(p.url); err != nil {
		return 0, err
	}
	result, warnings, _, err := promv1.NewAPI(p).Query(ctx, query, time.Time{})
	if refused, ok := errors.AsType[*promv1.Error](err); ok {
		return 0, fmt.Errorf("the query was refused: %s", cmp.Or(refused.Detail, refused.Msg))
	}
	if err != nil {
		return 0, err
	}
	// Thanos puts Prometheus's notes among the warnings.
	warnings = slices.DeleteFunc(warnings, func(w string) bool { return strings.HasPrefix(w, "PromQL info:") })
	if len(warnings) > 0 {
		return 0, unusableError{"Partial", "the answer may lack data: " + strings.Join(warnings, "; ")}
	}
	return onlyValue(result)
}

func onlyValue(result model.Value) (float64, error) {
	var value float64
	switch r := result.(type) {
	case *model.Scalar:
		value = float64(r.Value)
	case model.Vector:
		switch {
		case len(r) == 0:
			return 0, unusableError{"Empty", "the query gives no series"}
		case len(r) > 1:
			return 0, unusableError{
				"Ambiguous", fmt.Sprintf("the query gives %d series, and a check needs one: aggregate them", len(r)),
			}
		case r[0].Histogram != nil:
			return 0, unusableError{"Ambiguous", "the query gives a histogram, and a check needs one value"}
		}
		value = float64(r[0].Value)
	default:
		return 0, unusableError{"Ambiguous", fmt.Sprintf("the query gives a %s, and a check needs one value", result.Type())}
	}
	if math.IsNaN(value) {
		return 0, unusableError{"NaN", "the query gives NaN"}
	}
	return value, nil
}
