package ui

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

const (
	// repaint bounds how often a page hears of changes.
	repaint = 250 * time.Millisecond
	// The list keeps this many of the latest releases, and any other that needs a person.
	maxReleases = 20_000
)

// list follows the events, and tells each page what has changed since it last heard.
type list struct {
	mu       sync.Mutex
	releases history.Releases
	marks    map[*history.Release]mark
	problem  string
	// version counts the changes, and dropped is the version at which releases last went.
	version, dropped int
	// spared counts the old releases that last stayed because they need a person.
	spared int
}

// mark is the list's version at a release's last change, and the position of its last event that told of itself.
type mark struct {
	version  int
	position uint64
}

func (l *list) Add(r history.Record) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.version++
	if l.marks == nil {
		l.marks = map[*history.Release]mark{}
	}
	for _, release := range l.releases.Add(r.Event) {
		m := l.marks[release]
		if isOwn := release.UID == r.Data.GetRelease().GetUid(); m.position == 0 || isOwn && r.Type().Noun() != "workload" {
			m.position = r.Position
		}
		l.marks[release] = mark{version: l.version, position: m.position}
	}
	// Dropping a batch at once spares the pages a whole new list for each release.
	if excess := len(l.releases.All) - maxReleases; excess > l.spared+maxReleases/10 {
		l.drop(func(r *history.Release) bool {
			excess--
			return excess >= 0 && r.Needs() == ""
		})
		l.spared = len(l.releases.All) - maxReleases
	}
	return nil
}

func (l *list) drop(is func(*history.Release) bool) {
	if l.releases.Forget(func(r *history.Release) bool {
		gone := is(r)
		if gone {
			delete(l.marks, r)
		}
		return gone
	}) > 0 {
		l.version++
		l.dropped = l.version
	}
}

func (l *list) Expired(before uint64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.drop(func(r *history.Release) bool { return l.marks[r].position < before })
}

func (l *list) Trouble(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var problem string
	if err != nil {
		problem = err.Error()
	}
	if problem != l.problem {
		l.problem, l.version = problem, l.version+1
	}
}

// find returns a copy of the release, or nil.
func (l *list) find(uid string) *history.Release {
	l.mu.Lock()
	defer l.mu.Unlock()
	if found := l.releases.Find(uid); found != nil {
		return new(*found)
	}
	return nil
}

// summary is a release with what the page shows beside its fields.
type summary struct {
	*history.Release
	Needs      string `json:"needs,omitempty"`
	RolledBack string `json:"rolledBack,omitempty"`
}

func summaryOf(r *history.Release) summary {
	return summary{Release: r, Needs: r.Needs(), RolledBack: r.RolledBack()}
}

// update is one message to a page.
type update struct {
	// Source is live, disconnected or file.
	Source  string `json:"source"`
	Problem string `json:"problem,omitempty"`
	// Whole is set if Releases has all that there are, and not only those that changed.
	Whole    bool      `json:"whole"`
	Releases []summary `json:"releases"`
}

// since returns no body if nothing has changed after that version.
func (l *list) since(sent int, source string) (version int, body []byte, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if sent == l.version {
		return sent, nil, nil
	}
	u := update{Source: source, Problem: l.problem, Whole: sent < l.dropped, Releases: []summary{}}
	if source == "live" && l.problem != "" {
		u.Source = "disconnected"
	}
	for _, r := range l.releases.All {
		if r.Known() && (u.Whole || l.marks[r].version > sent) {
			u.Releases = append(u.Releases, summaryOf(r))
		}
	}
	body, err = json.Marshal(u)
	return l.version, body, err
}

// streamReleases sends the list as server-sent events.
func (s *Server) streamReleases(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	source := "file"
	if _, isStream := s.Source.(history.Stream); isStream {
		source = "live"
	}
	for sent := -1; ; {
		version, body, err := s.list.since(sent, source)
		if body != nil {
			fmt.Fprintf(w, "data: %s\n\n", body)
			sent, err = version, http.NewResponseController(w).Flush()
		}
		if err != nil || !pause.For(r.Context(), repaint) {
			return
		}
	}
}
