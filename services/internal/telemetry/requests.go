package telemetry

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// CountRequests returns a wrapper for the transport to the API server.
func CountRequests() func(http.RoundTripper) http.RoundTripper {
	requests := promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "bookend_api_requests_total", Help: "Requests that the API server answered.",
	}, []string{"method", "code"})
	return func(next http.RoundTripper) http.RoundTripper {
		return promhttp.InstrumentRoundTripperCounter(requests, next)
	}
}
