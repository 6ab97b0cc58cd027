// Package ui serves the page of `bookend ui`.
package ui

import (
	"context"
	"crypto/subtle"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/history"
)

//go:embed page
var page embed.FS

// Cluster reads and acts with the user's own rights.
type Cluster interface {
	// Offers returns the actions that the release would accept.
	Offers(context.Context, *history.Release) ([]v1alpha1.Action, error)
	// Act acts on this release and on no other, and says what came of it.
	Act(context.Context, *history.Release, v1alpha1.Action) (string, error)
	// Log returns the end of the log of an attempt's pod, if it has one.
	Log(ctx context.Context, namespace, run string) (log string, found bool, _ error)
}

// Server keeps a summary of each release, and reads a release's events only when it is opened.
type Server struct {
	Source history.Source
	Query  history.Query
	// Cluster is nil if the page is read-only, and ReadOnly then says why.
	Cluster  Cluster
	ReadOnly string
	// Key must come with each request that uses the Cluster, because other users of this machine reach loopback too.
	Key string

	list list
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
	mux.HandleFunc("GET /api/releases/{uid}/logs/{run}", s.serveLog)
	mux.HandleFunc("POST /api/releases/{uid}/actions", s.act)
	server := &http.Server{
		Handler: guard(http.NewCrossOriginProtection().Handler(mux)), ReadHeaderTimeout: 10 * time.Second,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	go func() {
		if stream, isStream := s.Source.(history.Stream); isStream {
			s.list.Trouble(stream.Follow(ctx, s.Query, &s.list))
		} else {
			s.list.Trouble(s.Source.Read(ctx, s.Query, s.list.Add))
		}
	}()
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
		if strings.HasPrefix(r.URL.Path, "/api/") && strings.HasSuffix(r.Header.Get("Sec-Fetch-Site"), "-site") {
			http.Error(w, "only the page itself may ask this", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

// readOnly returns why the request may not use the cluster, or nothing.
func (s *Server) readOnly(r *http.Request) string {
	if s.Cluster != nil && subtle.ConstantTimeCompare([]byte(r.Header.Get("Bookend-Key")), []byte(s.Key)) != 1 {
		return "to act and to read pods' logs, open the link that `bookend ui` printed"
	}
	return s.ReadOnly
}

// release returns the one that the request names. If there is none it answers, and returns nil.
func (s *Server) release(w http.ResponseWriter, r *http.Request) *history.Release {
	release := s.list.find(r.PathValue("uid"))
	if release == nil {
		http.Error(w, "This release is not among those listed. Its events may have expired.", http.StatusNotFound)
	}
	return release
}

func reply[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	// It fails only if the page has gone.
	_ = json.NewEncoder(w).Encode(body)
}
