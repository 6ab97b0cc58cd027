package metric

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"strconv"
	"strings"
)

const maxReply = 1 << 20

// unusableError is an answer that is not one number.
type unusableError struct{ reason, message string }

func (e unusableError) Error() string { return e.message }

type prometheus struct {
	client *http.Client
	url    string
	header http.Header
}

// sample is a time and a value.
type sample [2]json.RawMessage

type reply struct {
	Status, Error string
	Data          struct {
		ResultType string
		Result     json.RawMessage
	}
}

func (p prometheus) measure(ctx context.Context, query string) (float64, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(p.url, "/")+"/api/v1/query",
		strings.NewReader(url.Values{"query": {query}}.Encode()))
	if err != nil {
		return 0, err
	}
	req.Header = p.header.Clone()
	response, err := p.client.Do(req)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return 0, err
	}
	var r reply
	switch err := json.Unmarshal(body, &r); {
	case len(body) == maxReply:
		return 0, unusableError{"Ambiguous", "the query gives over 1 MiB, and a check needs one value"}
	case err != nil || r.Status == "":
		return 0, fmt.Errorf("the reply, with HTTP status %d, is not a Prometheus API's", response.StatusCode)
	case r.Status != "success":
		return 0, fmt.Errorf("the query was refused: %s", r.Error)
	}
	return r.value()
}

func (r reply) value() (float64, error) {
	var one sample
	var series []struct{ Value sample }
	switch r.Data.ResultType {
	case "scalar":
		if err := json.Unmarshal(r.Data.Result, &one); err != nil {
			return 0, err
		}
	case "vector":
		if err := json.Unmarshal(r.Data.Result, &series); err != nil {
			return 0, err
		}
		if len(series) == 0 {
			return 0, unusableError{"Empty", "the query gives no series"}
		}
		if len(series) > 1 {
			return 0, unusableError{"Ambiguous", fmt.Sprintf("the query gives %d series, and a check needs one: aggregate them", len(series))}
		}
		one = series[0].Value
	default:
		return 0, unusableError{"Ambiguous", fmt.Sprintf("the query gives a %.20s, and a check needs one value", r.Data.ResultType)}
	}
	value, err := strconv.ParseFloat(strings.Trim(string(one[1]), `"`), 64)
	if err != nil || math.IsNaN(value) {
		return 0, unusableError{"NaN", "the query gives NaN"}
	}
	return value, nil
}
