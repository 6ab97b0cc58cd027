package command

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"testing/synctest"
)

// starting is an API server that is away for two requests, and not ready for two more.
type starting struct{ asked []string }

func (s *starting) RoundTrip(req *http.Request) (*http.Response, error) {
	s.asked = append(s.asked, req.URL.Path)
	answer := httptest.NewRecorder()
	switch len(s.asked) {
	case 1, 2:
		return nil, errors.New("connection refused")
	case 3, 4:
		answer.WriteHeader(http.StatusInternalServerError)
	}
	return answer.Result(), nil
}

func TestOnlyAWatchWaitsUntilTheAPIServerIsReady(t *testing.T) {
	const pods, ready = "/k8s/api/v1/pods", "/k8s/readyz"
	for query, want := range map[string][]string{"": {pods}, "?watch=true": {pods, ready, ready, ready, ready, pods}} {
		synctest.Test(t, func(t *testing.T) {
			server := &starting{}
			req := httptest.NewRequestWithContext(t.Context(), http.MethodGet, pods+query, nil)
			response, err := patientWatches{server}.RoundTrip(req)
			if err == nil {
				defer response.Body.Close()
			}
			if (err == nil) != (query != "") || !slices.Equal(server.asked, want) {
				t.Errorf("for %q it asked for %v, and ended with %v", query, server.asked, err)
			}
		})
	}
}
