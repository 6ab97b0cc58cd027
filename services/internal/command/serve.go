package command

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/spf13/pflag"
)

// Status holds the flags of a service's metrics, probes and profiles.
type Status struct {
	address string
	pprof   bool
}

// AddFlags adds --status-address, with this default, and --pprof.
func (s *Status) AddFlags(flags *pflag.FlagSet, address string) {
	flags.StringVar(&s.address, "status-address", address, "address of /metrics, /healthz and /readyz; empty for none")
	flags.BoolVar(&s.pprof, "pprof", false, "serve Go's profiles at /debug/pprof/ on --status-address")
}

// Serve answers until ctx ends. With no address it serves nothing.
func (s *Status) Serve(ctx context.Context, ready func(context.Context) error) error {
	if s.address == "" {
		return nil
	}
	mux := http.NewServeMux()
	if s.pprof {
		mux.HandleFunc("GET /debug/pprof/", pprof.Index)
		mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	}
	mux.Handle("GET /metrics", promhttp.Handler())
	mux.HandleFunc("GET /healthz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if err := ready(r.Context()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
		}
	})
	server := &http.Server{Addr: s.address, Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.ListenAndServe(); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve --status-address: %w", err)
	}
	return nil
}
