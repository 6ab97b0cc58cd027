package telemetry

import (
	"fmt"
	"log/slog"
	"runtime/debug"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var panics = promauto.NewCounter(prometheus.CounterOpts{
	Name: "bookend_panics_total", Help: "Panics while one object was handled. Each is logged, and stops no other work.",
})

// Guard runs the work on one object. It logs and counts a panic, and returns it as an error.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			panics.Inc()
			slog.Error("recovered from a panic", "panic", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}
