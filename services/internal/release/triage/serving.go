package triage

import (
	"cmp"
	"slices"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// Serving is what a workload runs, and what waits behind that.
type Serving struct {
	// Images is empty while nothing serves.
	Images   []string  `json:"images,omitempty"`
	Version  string    `json:"version,omitempty"`
	Commit   string    `json:"commit,omitempty"`
	Since    time.Time `json:"since,omitzero"`
	Deployer string    `json:"deployer,omitempty"`
	// Next has the images of a later release that is not live: it is held, has failed, or is coming up.
	Next []string `json:"next,omitempty"`
}

// ServingOf takes the Releases of one workload. It is empty for an app, whose members each have their own.
func ServingOf(h release.History) (s Serving) {
	head, live := h.LatestBegun(), slices.DeleteFunc(slices.Clone(h), func(rel *v1alpha1.Release) bool {
		return !release.WasLive(rel)
	})
	if head == nil || len(head.Status.Members) > 0 {
		return s
	}
	if head != live.Head() {
		s.Next, _ = decide.Images(head)
	}
	// Whoever restarts a workload has not deployed it.
	for len(live) > 1 && decide.SameButRestart(live.Head().Spec.Template, live.Earlier().Head().Spec.Template) {
		live = live.Earlier()
	}
	if rel := live.Head(); rel != nil && !h.InOutage() {
		s.Images, _ = decide.Images(rel)
		s.Version, s.Commit, s.Deployer = rel.Status.Version, rel.Status.Commit, rel.Status.Deployer
		s.Since = cmp.Or(rel.Status.LiveAt, rel.Status.StartedAt).Time
	}
	return s
}
