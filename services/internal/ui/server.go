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
	// Follow tells of the Releases until ctx ends.
	Follow(context.Context, Follower)
	// Act acts on this release and on no other, and returns the watcher's answer.
	Act(context.Context, *v1alpha1.Release, v1alpha1.Action) (string, error)
	// Log returns the end of the log of an attempt's pod.
	Log(ctx context.Context, namespace, run string) (Log, error)
}

// Follower hears of a cluster's Releases.
type Follower interface {
	// Listed takes them all, or why they cannot be read.
	Listed([]*v1alpha1.Release, error)
	Changed(rel *v1alpha1.Release, deleted bool)
}

// Log is what an attempt's pod has printed.
type Log struct {
	// Found is false if it has no pod, and Cut is set if the start is left out.
	Found bool   `json:"found"`
	Cut   bool   `json:"cut"`
	Text  string `json:"text"`
}

// Server keeps a summary of each release, and reads a release's events only when it is opened.
type Server struct {
	// Source is nil if the events cannot be read, and NoEvents then says why.
	Source   history.Source
	NoEvents string
	Query    history.Query
	// Cluster is nil if the page is read-only, and ReadOnly then says why.
	Cluster  Cluster
	ReadOnly string
	// Key must come with each request for data, because other users of this machine reach loopback too.
	Key string

	list list
}

// Serve answers until ctx ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	files, err := fs.Sub(page, "page")
	if err != nil {
		return err
	}
	api, mux := http.NewServeMux(), http.NewServeMux()
	api.HandleFunc("GET /api/releases", s.serveList)
	api.HandleFunc("GET /api/deployed", s.serveDeployed)
	api.HandleFunc("GET /api/releases/{uid}", s.serveRelease)
	api.HandleFunc("GET /api/releases/{uid}/logs/{run}", s.serveLog)
	api.HandleFunc("POST /api/releases/{uid}/actions", s.act)
	mux.Handle("/", http.FileServerFS(files))
	mux.Handle("/api/", s.withKey(api))
	server := &http.Server{
		Handler: guard(http.NewCrossOriginProtection().Handler(mux)), ReadHeaderTimeout: 10 * time.Second,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	s.list.query, s.list.clusterOnly = s.Query, s.Source == nil
	if s.Cluster != nil {
		go s.Cluster.Follow(ctx, &s.list)
	}
	if stream, isStream := s.Source.(history.Stream); isStream {
		go func() { s.list.Trouble(stream.Follow(ctx, s.Query, &s.list)) }()
	} else if s.Source != nil {
		go func() { s.list.Trouble(s.Source.Read(ctx, s.Query, s.list.Add)) }()
	}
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

func (s *Server) withKey(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get("Bookend-Key")), []byte(s.Key)) != 1 {
			http.Error(w, "Open the link that `bookend ui` printed. It has the key to this page.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// release returns the one that the request names. If there is none it answers, and returns false.
func (s *Server) release(w http.ResponseWriter, r *http.Request) (summary, bool) {
	found, isListed := s.list.find(r.PathValue("uid"))
	if !isListed {
		http.Error(w, "This release is not among those listed. Its events may have expired.", http.StatusNotFound)
	}
	return found, isListed
}

func reply[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	// It fails only if the page has gone.
	_ = json.NewEncoder(w).Encode(body)
}
