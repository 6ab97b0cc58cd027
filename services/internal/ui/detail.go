package ui

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/text"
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

	Offers []v1alpha1.Action `json:"offers"`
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
	release := s.release(w, r)
	if release == nil {
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), readTimeout)
	defer cancel()
	// The list already shows what is wrong with a file, and the events before that are worth showing.
	t, err := history.ReadTimeline(ctx, s.Source, release)
	switch {
	case len(t.Records) == 0 && err == nil:
		http.Error(w, "Its events have expired.", http.StatusGone)
		return
	case len(t.Records) == 0:
		http.Error(w, fmt.Sprint("Its events cannot be read: ", err), http.StatusBadGateway)
		return
	}
	now := t.Updated
	if _, isStream := s.Source.(history.Stream); isStream {
		now = time.Now()
	}
	d := describe(t, now)
	// Only the list knows whether a later release has begun.
	d.Needs = release.Needs()
	d.ReadOnly = s.readOnly(r)
	if d.ReadOnly == "" && (d.Needs != "" || t.Outcome == history.Running) {
		if d.Offers, err = s.Cluster.Offers(ctx, release); err != nil {
			d.Unoffered = err.Error()
		}
	}
	reply(w, d)
}

func describe(t *history.Timeline, now time.Time) detail {
	end := t.End(now)
	length := end.Sub(t.Started)
	d := detail{
		summary: summaryOf(&t.Release), Took: history.Duration(t.Took()), End: end,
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

type shownLog struct {
	Text  string `json:"text"`
	Found bool   `json:"found"`
}

func (s *Server) serveLog(w http.ResponseWriter, r *http.Request) {
	release, run := s.releaseInCluster(w, r), r.PathValue("run")
	if release == nil {
		return
	}
	if len(validation.IsDNS1123Label(run)) > 0 {
		http.Error(w, "that is not the id of an attempt", http.StatusBadRequest)
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), readTimeout)
	defer cancel()
	log, found, err := s.Cluster.Log(ctx, release.Namespace, run)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	reply(w, shownLog{Text: log, Found: found})
}

// releaseInCluster is release for a request that uses the cluster.
func (s *Server) releaseInCluster(w http.ResponseWriter, r *http.Request) *history.Release {
	if why := s.readOnly(r); why != "" {
		http.Error(w, "The page is read-only: "+why, http.StatusForbidden)
		return nil
	}
	return s.release(w, r)
}

const maxAction = 16 << 10

var pageActions = []v1alpha1.ActionType{
	v1alpha1.ActionApprove, v1alpha1.ActionReject, v1alpha1.ActionRetry, v1alpha1.ActionSkip,
}

func (s *Server) act(w http.ResponseWriter, r *http.Request) {
	release := s.releaseInCluster(w, r)
	if release == nil {
		return
	}
	var action v1alpha1.Action
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxAction)).Decode(&action); err != nil {
		http.Error(w, "read the action: "+err.Error(), http.StatusBadRequest)
		return
	}
	if !slices.Contains(pageActions, action.Type) || action.NextUntil != nil {
		http.Error(w, "the page can approve, reject, retry or skip this release", http.StatusBadRequest)
		return
	}
	message, err := s.Cluster.Act(r.Context(), release, action)
	if err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	reply(w, message)
}
