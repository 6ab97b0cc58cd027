package ui

import (
	"net/http"
	"strconv"
	"strings"
	"sync"

	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

// The list keeps this many of the latest releases, and any other that needs a person.
const maxReleases = 20_000

// list follows the events and the cluster, and tells each page what has changed since it last heard.
type list struct {
	query history.Query
	// clusterOnly is set if there are no events.
	clusterOnly bool

	mu       sync.Mutex
	releases history.Releases
	changed  map[*history.Release]lastChange
	// stored has the cluster's Releases by UID. It is nil until they have been read.
	stored                  map[string]*stored
	problem, clusterProblem string
	// version counts the changes, and dropped is the version at which releases last went.
	version, dropped int
	// spared counts the old releases that last stayed because they need a person.
	spared int
}

// lastChange has the list's version when a release last changed, and the stream's position of its own last event.
type lastChange struct {
	version  int
	position uint64
}

func (l *list) Add(r history.Record) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.version++
	if l.changed == nil {
		l.changed = map[*history.Release]lastChange{}
	}
	for _, release := range l.releases.Add(r.Event) {
		m := l.changed[release]
		if isOwn := release.UID == r.Data.GetRelease().GetUid(); m.position == 0 || isOwn && r.Type().Noun() != "workload" {
			m.position = r.Position
		}
		l.changed[release] = lastChange{version: l.version, position: m.position}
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
			delete(l.changed, r)
			if s := l.stored[r.UID]; s != nil {
				s.listed = l.isWorthListing(s.Release)
			}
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
	l.drop(func(r *history.Release) bool { return l.changed[r].position < before })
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

// summary is a release with what the page shows beside its fields.
type summary struct {
	*history.Release
	Needs      string `json:"needs,omitempty"`
	RolledBack string `json:"rolledBack,omitempty"`
	// stored is nil if the cluster does not have the release.
	stored *v1alpha1.Release
}

// summaryOf goes by the cluster if that has the release, since the events may be late, lost or left out by --since.
func (l *list) summaryOf(uid string) (_ summary, listed bool) {
	told, s := l.releases.Find(uid), l.stored[uid]
	listed = told != nil && told.Known() || s != nil && s.listed
	switch {
	case s != nil:
		r := history.Stored(s.Release)
		return summary{Release: r, Needs: triage.Needs(&s.Status), RolledBack: r.RolledBack(), stored: s.Release}, listed
	case told != nil:
		return summary{Release: new(*told), Needs: told.Needs(), RolledBack: told.RolledBack()}, listed
	}
	return summary{}, false
}

func (l *list) find(uid string) (summary, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	found, _ := l.summaryOf(uid)
	return found, found.Release != nil
}

// update is the answer to a page that asks what is new.
type update struct {
	Version int `json:"version"`
	// Source is live, disconnected, cluster or file.
	Source  string `json:"source"`
	Problem string `json:"problem,omitempty"`
	// Unsure is set if a release that needs a person may be missing.
	Unsure bool `json:"unsure"`
	// Whole is set if Releases has all that there are, and not only those that changed.
	Whole    bool      `json:"whole"`
	Releases []summary `json:"releases"`
}

func (l *list) since(sent int) update {
	l.mu.Lock()
	defer l.mu.Unlock()
	u := update{
		Version: l.version, Problem: strings.TrimSpace(l.problem + " " + l.clusterProblem), Whole: sent < l.dropped,
		Unsure: l.stored == nil || l.clusterProblem != "", Releases: []summary{},
	}
	if sent == l.version {
		return u
	}
	add := func(uid string, version int) {
		if !u.Whole && version <= sent {
			return
		}
		if r, listed := l.summaryOf(uid); listed {
			u.Releases = append(u.Releases, r)
		}
	}
	for _, r := range l.releases.All {
		add(r.UID, max(l.changed[r].version, ptr.Deref(l.stored[r.UID], stored{}).version))
	}
	for uid, s := range l.stored {
		if l.releases.Find(uid) == nil {
			add(uid, s.version)
		}
	}
	return u
}

// serveList answers at once. A request that stayed open would take one of the six that a browser allows all its tabs.
func (s *Server) serveList(w http.ResponseWriter, r *http.Request) {
	sent, err := strconv.Atoi(r.URL.Query().Get("since"))
	if err != nil {
		sent = -1
	}
	u := s.list.since(sent)
	switch _, isStream := s.Source.(history.Stream); {
	case s.Source == nil:
		u.Source, u.Problem = "cluster", strings.TrimSpace(s.NoEvents+" "+u.Problem)
	case !isStream:
		u.Source = "file"
	case u.Problem != "":
		u.Source = "disconnected"
	default:
		u.Source = "live"
	}
	reply(w, u)
}
