package ui

import (
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

// repaint bounds how often a page hears of changes.
const repaint = 250 * time.Millisecond

type list struct {
	// Source is live, disconnected or file.
	Source   string             `json:"source"`
	Problem  string             `json:"problem,omitempty"`
	Releases []*history.Release `json:"releases"`
}

// streamReleases sends the list as server-sent events, each time it has changed.
func (s *Server) streamReleases(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for sent := ""; ; {
		state, body, err := s.listSince(sent)
		if body != nil {
			fmt.Fprintf(w, "data: %s\n\n", body)
			sent, err = state, http.NewResponseController(w).Flush()
		}
		if err != nil || !pause.For(r.Context(), repaint) {
			return
		}
	}
}

// listSince returns no body if the state is still the one that was sent.
func (s *Server) listSince(sent string) (state string, body []byte, err error) {
	source := "file"
	if s.Live != nil {
		source = map[bool]string{true: "live", false: "disconnected"}[s.Live()]
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if state = fmt.Sprint(source, s.version); state != sent {
		body, err = json.Marshal(list{
			Source: source, Problem: s.problem, Releases: append([]*history.Release{}, s.releases.All...),
		})
	}
	return state, body, err
}

type detail struct {
	history.Release
	Spans  []*history.Span `json:"spans"`
	Waits  []history.Wait  `json:"waits"`
	Events []shownEvent    `json:"events"`
	// Now is where what has not ended is drawn to.
	Now time.Time `json:"now"`
}

type shownEvent struct {
	Time    time.Time       `json:"time"`
	Type    string          `json:"type"`
	Summary string          `json:"summary"`
	Output  string          `json:"output,omitempty"`
	Raw     json.RawMessage `json:"raw"`
}

func (s *Server) serveRelease(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	var release history.Release
	if found := s.releases.Find(r.PathValue("uid")); found != nil {
		release = *found
	}
	s.mu.Unlock()
	if release.UID == "" {
		http.Error(w, "There is no such release among those listed.", http.StatusNotFound)
		return
	}
	// The list already shows what is wrong with a file, and the events before that are worth showing.
	t, err := history.ReadTimeline(r.Context(), s.Past, &release)
	if len(t.Records) == 0 {
		http.Error(w, fmt.Sprint("Its events cannot be read: ", err), http.StatusBadGateway)
		return
	}
	d := detail{Release: t.Release, Spans: append([]*history.Span{}, t.Spans...), Now: t.Updated}
	if s.Live != nil && t.Outcome == history.Running {
		d.Now = time.Now()
	}
	d.Waits = t.Waits(d.Now)
	for _, e := range t.Records {
		d.Events = append(d.Events, shownEvent{
			Time: e.Time, Type: string(e.Type()), Summary: history.Summary(e.Event), Output: e.Data.GetResult().GetLogTail(),
			Raw: e.Raw,
		})
	}
	w.Header().Set("Content-Type", "application/json")
	// It fails only if the page has gone.
	_ = json.NewEncoder(w).Encode(d)
}
