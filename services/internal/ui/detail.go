package ui

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

// readTimeout keeps a cluster or a NATS that is away from stalling the page.
const readTimeout = 10 * time.Second

// detail has every time in words already, so that the page and `bookend replay` agree.
type detail struct {
	summary
	Took   string       `json:"took"`
	Spans  []shownSpan  `json:"spans"`
	Waits  []shownWait  `json:"waits"`
	Events []shownEvent `json:"events"`
	// End is where the waterfall ends, and Scale has its middle and its length.
	End   time.Time `json:"end"`
	Scale [2]string `json:"scale"`

	// NoEvents says why there are none.
	NoEvents string `json:"noEvents,omitempty"`

	Offers []triage.Proposal `json:"offers"`
	// ReadOnly says why the page cannot act at all, and Unoffered why it cannot act on this release.
	ReadOnly  string `json:"readOnly,omitempty"`
	Unoffered string `json:"unoffered,omitempty"`
}

type shownSpan struct {
	*history.Span
	Took string `json:"took"`
	// Kept is the output that an attempt's result has.
	Kept string `json:"kept,omitempty"`
}

type shownWait struct {
	history.Wait
	Took string `json:"took"`
}

type shownEvent struct {
	ID      string          `json:"id"`
	After   string          `json:"after"`
	Type    string          `json:"type"`
	Summary string          `json:"summary"`
	Raw     json.RawMessage `json:"raw"`
}

func (s *Server) serveRelease(w http.ResponseWriter, r *http.Request) {
	listed, found := s.release(w, r)
	if !found {
		return
	}
	t, noEvents := s.timeline(r.Context(), listed)
	if t == nil {
		http.Error(w, noEvents, http.StatusGone)
		return
	}
	now := time.Now()
	if _, isFile := s.Source.(history.File); isFile {
		now = t.Updated
	}
	d := describe(t, now)
	d.summary, d.NoEvents, d.ReadOnly = listed, noEvents, s.ReadOnly
	if rel := listed.stored; rel != nil && rel.Status.Ended == "" {
		d.Offers = triage.Offers(rel)
		if origin := triage.Origin(rel, s.list.storedIn(rel.Namespace)); origin != rel && origin.Status.Ended == "" {
			d.Offers, d.Unoffered = nil, fmt.Sprintf("it failed because %s did, so act on that release", release.KeyOf(origin))
		}
	} else if rel == nil && s.Cluster != nil && listed.Needs != "" {
		d.Unoffered = "the kubeconfig's cluster does not have this release"
	}
	reply(w, d)
}

// timeline falls back on the Release, and then says why. It is nil if there is none of that either.
func (s *Server) timeline(ctx context.Context, listed summary) (_ *history.Timeline, noEvents string) {
	noEvents = s.NoEvents
	if s.Source != nil {
		ctx, cancel := context.WithTimeout(ctx, readTimeout)
		defer cancel()
		// The list already shows what is wrong with a file, and the events before that are worth showing.
		switch t, err := history.ReadTimeline(ctx, s.Source, listed.Release); {
		case len(t.Records) > 0 && (t.Known() || listed.stored == nil):
			return t, ""
		case err != nil:
			noEvents = fmt.Sprint("Its events cannot be read: ", err)
		default:
			noEvents = "Its events have expired, or have yet to be published."
		}
	}
	if listed.stored == nil {
		return nil, noEvents
	}
	return history.StoredTimeline(listed.stored), noEvents
}

func describe(t *history.Timeline, now time.Time) detail {
	end := t.End(now)
	length := end.Sub(t.Started)
	d := detail{
		Took: history.Duration(t.Took()), End: end,
		Scale: [2]string{history.Duration(length / 2), history.Duration(length)},
	}
	if t.Outcome == history.Running {
		d.Took = history.Duration(length)
	}
	kept := map[string]string{}
	for _, e := range t.Records {
		for line := range strings.Lines(e.Data.GetResult().GetLogTail()) {
			kept[e.Data.GetRun().GetId()] += text.Output(line) + "\n"
		}
		d.Events = append(d.Events, shownEvent{
			ID: e.ID, After: history.Duration(max(0, e.Time.Sub(t.Started))), Type: string(e.Type()),
			Summary: history.Summary(e.Event), Raw: e.Raw,
		})
	}
	for _, span := range t.Spans {
		if span.Kind != history.SpanWait {
			d.Spans = append(d.Spans, shownSpan{Span: span, Took: history.Duration(span.Took(end)), Kept: kept[span.Run]})
		}
	}
	for _, wait := range t.Waits(end) {
		d.Waits = append(d.Waits, shownWait{Wait: wait, Took: history.Duration(wait.Took)})
	}
	return d
}

func (s *Server) serveLog(w http.ResponseWriter, r *http.Request) {
	listed, found := s.releaseInCluster(w, r)
	if !found {
		return
	}
	run := r.PathValue("run")
	if len(validation.IsDNS1123Label(run)) > 0 {
		http.Error(w, "that is not the id of an attempt", http.StatusBadRequest)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), readTimeout)
	defer cancel()
	log, err := s.Cluster.Log(ctx, listed.Namespace, run)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	reply(w, log)
}

// releaseInCluster is release for a request that uses the cluster.
func (s *Server) releaseInCluster(w http.ResponseWriter, r *http.Request) (summary, bool) {
	if s.Cluster == nil {
		http.Error(w, "The page is read-only: "+s.ReadOnly, http.StatusForbidden)
		return summary{}, false
	}
	return s.release(w, r)
}

// maxAction has room for the steps and the images of the largest app.
const maxAction = 1 << 20

func (s *Server) act(w http.ResponseWriter, r *http.Request) {
	listed, found := s.releaseInCluster(w, r)
	if !found {
		return
	}
	var action v1alpha1.Action
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxAction)).Decode(&action); err != nil {
		http.Error(w, "read the action: "+err.Error(), http.StatusBadRequest)
		return
	}
	if listed.stored == nil || listed.stored.Status.Ended != "" {
		http.Error(w, fmt.Sprintf("%s/%s #%d is no longer the workload's current release",
			listed.Kind, listed.Workload, listed.Number), http.StatusConflict)
		return
	}
	message, err := s.Cluster.Act(r.Context(), listed.stored, action)
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	reply(w, message)
}
