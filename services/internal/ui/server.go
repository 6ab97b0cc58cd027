// Package ui serves the read-only page of `bookend ui`.
package ui

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/bookend-dev/bookend/services/internal/events/history"
)

//go:embed page
var page embed.FS

// maxReleases is how many of the latest the list keeps.
const maxReleases = 2000

// Server keeps a summary of each release, and reads a release's events only when it is opened.
type Server struct {
	// Past gives the events so far, and Feed those to come as well.
	Past, Feed history.Source
	Query      history.Query
	// Live reports whether new events are arriving. It is nil for a file.
	Live func() bool

	mu       sync.Mutex
	releases history.Releases
	problem  string
	// version counts the changes.
	version int
}

// Serve answers until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	files, err := fs.Sub(page, "page")
	if err != nil {
		return err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(files))
	mux.HandleFunc("GET /api/releases", s.streamReleases)
	mux.HandleFunc("GET /api/releases/{uid}", s.serveRelease)
	server := &http.Server{Handler: guard(mux), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	go s.read(ctx)
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Another site could point a name of its own at loopback, and then read the page as its own.
		if host, _, _ := net.SplitHostPort(r.Host); !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, host) {
			http.Error(w, "open this page as 127.0.0.1 or localhost", http.StatusMisdirectedRequest)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

func (s *Server) read(ctx context.Context) {
	err := s.Feed.Read(ctx, s.Query, func(r history.Record) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.releases.Add(r.Event)
		s.releases.Keep(maxReleases)
		s.version++
		return nil
	})
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.problem, s.version = err.Error(), s.version+1
	}
}
