package engine

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/bookend-dev/bookend/services/internal/telemetry"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func panicsSoFar(t *testing.T) float64 {
	t.Helper()
	families, err := prometheus.DefaultGatherer.Gather()
	for _, family := range families {
		if family.GetName() == "bookend_panics_total" {
			return family.GetMetric()[0].GetCounter().GetValue()
		}
	}
	t.Fatalf("there is no count of panics: %v", err)
	return 0
}

func TestAPanicOnOneKeyIsLoggedAndCountedAndStopsNoOther(t *testing.T) {
	var log bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	before := panicsSoFar(t)

	queue, handled := NewQueue(), make(chan string)
	var once sync.Once
	handle := func(ctx context.Context, key workload.Key) (time.Time, error) {
		if key.Name == "bad" {
			once.Do(func() { panic("a nil map") })
		}
		handled <- key.Name
		return time.Now().Add(time.Hour), context.Cause(ctx)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- runWorkers(ctx, queue, telemetry.Guard, handle) }()
	queue.Add(workload.Key{Kind: "Deployment", Name: "bad"})
	queue.Add(workload.Key{Kind: "Deployment", Name: "good"})
	names := []string{<-handled, <-handled}
	stop()

	slices.Sort(names)
	if err := <-stopped; err != nil || !slices.Equal(names, []string{"bad", "good"}) {
		t.Errorf("handled %v, and ended with %v", names, err)
	}
	if counted := panicsSoFar(t) - before; counted != 1 {
		t.Errorf("%v panics are counted", counted)
	}
	if !strings.Contains(log.String(), `workload=deployment/bad error="panic: a nil map"`) {
		t.Errorf("the log does not name the workload and the panic:\n%s", &log)
	}
}
