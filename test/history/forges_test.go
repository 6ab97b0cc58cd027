package history

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"
)

// The stand-ins for GitHub and GitLab refuse what those services do.

const forgeToken = "Bearer t0ken"

type commitStatus struct{ Commit, State, Context, Description string }

// forge is a repository with some commits.
type forge struct {
	URL     string
	commits []string

	mu       sync.Mutex
	statuses []commitStatus
	// limitNext has the next request start a rate limit, which lasts until limitEnds.
	limitNext bool
	limitEnds time.Time
}

// newForge takes the prefix of the headers that tell of a rate limit, and the status that comes with them.
func newForge(t *testing.T, f *forge, routes http.Handler, limitPrefix string, limitStatus int) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		f.mu.Lock()
		defer f.mu.Unlock()
		switch {
		case r.Header.Get("Authorization") != forgeToken:
			http.Error(w, `{"message": "Bad credentials"}`, http.StatusUnauthorized)
		case time.Now().Before(f.limitEnds):
			t.Errorf("%s came before the rate limit had ended", r.URL.Path)
			w.WriteHeader(limitStatus)
		case f.limitNext:
			f.limitNext, f.limitEnds = false, time.Now().Add(4*time.Second).Truncate(time.Second)
			w.Header().Set(limitPrefix+"Remaining", "0")
			w.Header().Set(limitPrefix+"Reset", fmt.Sprint(f.limitEnds.Unix()))
			http.Error(w, `{"message": "API rate limit exceeded"}`, limitStatus)
		default:
			routes.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func (f *forge) limit() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.limitNext = true
}

// resolve returns the commit that starts with the request's hash, or nothing.
func (f *forge) resolve(r *http.Request) string {
	for _, commit := range f.commits {
		if strings.HasPrefix(commit, r.PathValue("sha")) {
			return commit
		}
	}
	return ""
}

// story returns the statuses of a commit, a line for each.
func (f *forge) story(commit string) (lines []string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, s := range f.statuses {
		if s.Commit == commit {
			lines = append(lines, s.Context+" "+s.State+": "+s.Description)
		}
	}
	return lines
}

func newGitHub(t *testing.T, commits ...string) *forge {
	t.Helper()
	const repository = "/api/v3/repos/acme/shop"
	f, routes := &forge{commits: commits}, http.NewServeMux()
	unknown := func(w http.ResponseWriter) {
		http.Error(w, `{"message": "No commit found for SHA"}`, http.StatusUnprocessableEntity)
	}
	routes.HandleFunc("GET "+repository+"/commits/{sha}", func(w http.ResponseWriter, r *http.Request) {
		if f.resolve(r) == "" || r.Header.Get("Accept") != "application/vnd.github.sha" {
			unknown(w)
			return
		}
		fmt.Fprint(w, f.resolve(r))
	})
	routes.HandleFunc("POST "+repository+"/statuses/{sha}", func(w http.ResponseWriter, r *http.Request) {
		s := commitStatus{Commit: r.PathValue("sha")}
		switch {
		case json.NewDecoder(r.Body).Decode(&s) != nil, len(s.Commit) != 40, len(s.Context) > 255,
			!slices.Contains([]string{"error", "failure", "pending", "success"}, s.State),
			utf8.RuneCountInString(s.Description) > 140,
			strings.ContainsFunc(s.Description, func(r rune) bool { return utf8.RuneLen(r) == 4 }):
			t.Errorf("GitHub would refuse %+v", s)
			w.WriteHeader(http.StatusUnprocessableEntity)
		case f.resolve(r) == "":
			unknown(w)
		default:
			f.statuses = append(f.statuses, s)
			w.WriteHeader(http.StatusCreated)
		}
	})
	f.URL = newForge(t, f, routes, "X-Ratelimit-", http.StatusForbidden) + repository
	return f
}

func newGitLab(t *testing.T, commits ...string) *forge {
	t.Helper()
	f, routes := &forge{commits: commits}, http.NewServeMux()
	// A status that has ended is followed by a new one, which may have any state.
	barred := map[string][]string{"pending": {"pending"}, "running": {"pending", "running"}}
	states := map[string]string{}
	routes.HandleFunc("POST /api/v4/projects/{id}/statuses/{sha}", func(w http.ResponseWriter, r *http.Request) {
		s := commitStatus{Commit: f.resolve(r)}
		switch {
		case r.PathValue("id") != "acme/shop", json.NewDecoder(r.Body).Decode(&s) != nil, len(s.Context) > 255,
			!slices.Contains([]string{"pending", "running", "success", "failed", "canceled"}, s.State),
			utf8.RuneCountInString(s.Description) > 255:
			t.Errorf("GitLab would refuse %+v", s)
			w.WriteHeader(http.StatusBadRequest)
		case s.Commit == "":
			http.Error(w, `{"message": "404 Commit Not Found"}`, http.StatusNotFound)
		case slices.Contains(barred[states[s.Commit+s.Context]], s.State):
			http.Error(w, `{"message": "Cannot transition status via :enqueue"}`, http.StatusBadRequest)
		default:
			f.statuses, states[s.Commit+s.Context] = append(f.statuses, s), s.State
			w.WriteHeader(http.StatusCreated)
		}
	})
	f.URL = newForge(t, f, routes, "Ratelimit-", http.StatusTooManyRequests) + "/api/v4/projects/acme/shop"
	return f
}
