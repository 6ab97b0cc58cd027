package command

import (
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

// rewatchEvery is how often a watch asks an API server that is away.
const rewatchEvery = 250 * time.Millisecond

// patientWatches has a watch wait for an API server that is away. If the watch failed instead, its informer would back
// off for up to a minute, and see nothing in that time.
type patientWatches struct{ next http.RoundTripper }

func (p patientWatches) RoundTrip(req *http.Request) (*http.Response, error) {
	response, err := p.next.RoundTrip(req)
	if err == nil || req.URL.Query().Get("watch") != "true" {
		return response, err
	}
	slog.Debug("waiting for the API server", "path", req.URL.Path, "error", err)
	for pause.For(req.Context(), rewatchEvery) {
		// A server that is starting refuses requests for a while, so it is not enough that it answers.
		if !p.ready(req) {
			continue
		}
		if response, err = p.next.RoundTrip(req); err == nil {
			break
		}
	}
	return response, err
}

// ready takes a refusal as a yes, because some clusters do not show their health to everyone.
func (p patientWatches) ready(watch *http.Request) bool {
	probe := watch.Clone(watch.Context())
	prefix, _, _ := strings.Cut(probe.URL.Path, "/api")
	probe.URL.Path, probe.URL.RawQuery = prefix+"/readyz", ""
	response, err := p.next.RoundTrip(probe)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode < http.StatusInternalServerError
}
