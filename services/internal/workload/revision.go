package workload

import (
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// RevisionKind is a kind of object in which a controller keeps the templates that it has rolled out.
type RevisionKind string

// The kinds of revision.
const (
	ReplicaSets         RevisionKind = "ReplicaSet"
	ControllerRevisions RevisionKind = "ControllerRevision"
)

// New returns an empty revision to read into.
func (k RevisionKind) New() Object {
	if k == ReplicaSets {
		return &appsv1.ReplicaSet{}
	}
	return &appsv1.ControllerRevision{}
}

// NewList returns an empty list of revisions to read into.
func (k RevisionKind) NewList() ObjectList {
	if k == ReplicaSets {
		return &appsv1.ReplicaSetList{}
	}
	return &appsv1.ControllerRevisionList{}
}

// Record is what a revision's object holds.
type Record struct {
	Hash   string
	Number int64
	// Template is as the workload had it, without what the controller added. It is nil if it cannot be read.
	Template *corev1.PodTemplateSpec
}

// Revision is what the watcher keeps of a Record.
type Revision struct {
	Name    string
	UID     types.UID
	Created time.Time
	// Hash is as the revision's pods are labelled.
	Hash string
	Digests
	// Number rises each time the controller turns to a revision, a rollback included.
	Number int64
	// Scalable is set for a ReplicaSet. Replicas is then its size, at this ResourceVersion.
	Scalable        bool
	Replicas        int32
	ResourceVersion string
}

// Revisions are those of one workload.
type Revisions []Revision

// HashOf returns the hash of the latest revision that has this digest, or nothing.
func (rs Revisions) HashOf(digest string) string {
	var found Revision
	for _, r := range rs {
		if r.Whole == digest && r.Number >= found.Number {
			found = r
		}
	}
	return found.Hash
}

// Find returns the revision that has this hash.
func (rs Revisions) Find(hash string) (Revision, bool) {
	at := slices.IndexFunc(rs, func(r Revision) bool { return r.Hash == hash })
	if at < 0 || hash == "" {
		return Revision{}, false
	}
	return rs[at], true
}

// Latest returns the revision that the controller turned to last.
func (rs Revisions) Latest() Revision {
	var latest Revision
	for _, r := range rs {
		if r.Number >= latest.Number {
			latest = r
		}
	}
	return latest
}

// RevisionNumber reads a revision's number from an annotation. It is 0, the oldest, if there is none yet.
func RevisionNumber(rs Object, annotation string) int64 {
	number, _ := strconv.ParseInt(rs.GetAnnotations()[annotation], 10, 64)
	return number
}
