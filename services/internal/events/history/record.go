// Package history reads past and live events, from the stream or from an export, and puts them into words.
package history

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// Record is an event with the bytes that it came in, which keep the fields that this version does not know.
type Record struct {
	event.Event
	Raw []byte
	// Position is its sequence number in the stream. It is 0 in a file.
	Position uint64
}

// Query selects events. An empty field selects all.
type Query struct {
	Cluster, Namespace, Kind, Name string
	// Release is a Release's name or number.
	Release string
	// Types are nouns, like release, or whole types, like release.failed.
	Types        []string
	Since, Until time.Time
}

// Filter returns the narrowest subject that covers the query.
func (q Query) Filter() string {
	s := subject.Subject{Cluster: q.Cluster, Namespace: q.Namespace, Kind: q.Kind, Name: q.Name}
	if len(q.Types) == 1 {
		s.Type = subject.Type(q.Types[0])
	}
	return s.Filter()
}

// Matches reports whether the query selects the event.
func (q Query) Matches(e event.Event) bool {
	s, release := e.Subject, e.Data.GetRelease()
	return q.allowsWorkload(s.Cluster, s.Namespace, s.Kind, s.Name) &&
		q.allowsRelease(release.GetName(), release.GetNumber()) &&
		(len(q.Types) == 0 || slices.Contains(q.Types, string(s.Type)) || slices.Contains(q.Types, s.Type.Noun())) &&
		!e.Time.Before(q.Since) && (q.Until.IsZero() || e.Time.Before(q.Until))
}

func (q Query) allowsWorkload(cluster, namespace, kind, name string) bool {
	return allows(q.Cluster, cluster) && allows(q.Namespace, namespace) && allows(q.Kind, kind) && allows(q.Name, name)
}

func (q Query) allowsRelease(name string, number int32) bool {
	return allows(q.Release, name) || q.Release == strconv.Itoa(int(number))
}

// allows reports whether a field of a query has this value, or none.
func allows(want, have string) bool { return want == "" || strings.EqualFold(want, have) }
