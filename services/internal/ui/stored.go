package ui

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

// stored is a Release of the cluster, with the list's version at its last change.
type stored struct {
	*v1alpha1.Release
	version int
	// listed is set if it is in the list although it may have no events. It stays once it needs no person any more.
	listed bool
}

func (l *list) isWorthListing(rel *v1alpha1.Release) bool {
	if triage.Needs(&rel.Status) != "" {
		return l.query.Cluster == "" || l.query.Cluster == rel.Status.Cluster
	}
	return l.clusterOnly && l.query.Selects(history.Stored(rel))
}

func (l *list) Listed(all []*v1alpha1.Release, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.version++
	if err != nil {
		l.clusterProblem = "The cluster's Releases cannot be read: " + err.Error()
		return
	}
	before := l.stored
	l.stored, l.clusterProblem, l.dropped = map[string]*stored{}, "", l.version
	for _, rel := range all {
		l.store(rel, before[string(rel.UID)])
	}
}

func (l *list) Changed(rel *v1alpha1.Release, deleted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.version++
	before := l.stored[string(rel.UID)]
	if !deleted {
		l.store(rel, before)
		return
	}
	delete(l.stored, string(rel.UID))
	if before != nil && before.listed {
		l.dropped = l.version
	}
}

// store takes what was known of the Release before, which may be nil.
func (l *list) store(rel *v1alpha1.Release, before *stored) {
	rel.ManagedFields, rel.Status.Outbox = nil, nil
	if release.Begun(rel) {
		l.stored[string(rel.UID)] = &stored{rel, l.version, before != nil && before.listed || l.isWorthListing(rel)}
	}
}

// storedIn returns the Releases of one namespace, or of all.
func (l *list) storedIn(namespace string) (all release.History) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.stored {
		if namespace == "" || s.Namespace == namespace {
			all = append(all, s.Release)
		}
	}
	slices.SortFunc(all, func(a, b *v1alpha1.Release) int { return cmp.Compare(a.Spec.Number, b.Spec.Number) })
	return all
}

// deployed is a workload's current release, with what serves meanwhile.
type deployed struct {
	summary
	Serving triage.Serving `json:"serving"`
}

func (s *Server) serveDeployed(w http.ResponseWriter, _ *http.Request) {
	if s.Cluster == nil {
		http.Error(w, "What is deployed comes from a cluster, and this page has none: "+s.ReadOnly, http.StatusNotFound)
		return
	}
	all := []deployed{}
	for _, h := range release.Histories(s.list.storedIn("")) {
		if head, found := s.list.find(string(h.Head().UID)); found && h.Head().Status.Ended == "" &&
			len(h.Head().Status.Members) == 0 {
			all = append(all, deployed{head, triage.ServingOf(h)})
		}
	}
	slices.SortFunc(all, func(a, b deployed) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Workload, b.Workload), cmp.Compare(a.Kind, b.Kind))
	})
	reply(w, all)
}
