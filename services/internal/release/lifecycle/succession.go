// Package lifecycle decides when a workload's releases begin and end, and tells them what the cluster looks like.
package lifecycle

import (
	"time"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Step is what has to be done about a workload's releases before anything else.
type Step int

const (
	// Wait means that there is no release to work on, and none can start.
	Wait Step = iota
	// Continue means that the latest release is the one to work on.
	Continue
	// Begin means that the latest Release was created, but the watcher stopped before it wrote the status.
	Begin
	// Start means that the template is new: the latest release ends, and another starts.
	Start
)

// Next returns the step for a workload that is managed by Bookend.
func Next(v release.View) Step {
	head := v.History.Head()
	hasTemplate, hasRelease := v.Digest != "", head != nil && release.Begun(head)
	switch {
	case !hasTemplate && hasRelease:
		return Continue
	case !hasTemplate:
		return Wait
	case head == nil:
		return Start
	case !hasRelease:
		return Begin
	case v.Current() || collectsEdits(v):
		return Continue
	}
	return Start
}

// collectsEdits lets several edits of a paused workload become one release, as they become one rollout.
func collectsEdits(v release.View) bool {
	last := &v.History.Head().Status
	return workload.Paused(v.Workload) && v.PodHash() == "" && last.Ended == "" && !decide.HasWorkLeft(last)
}

// AtRest reports whether the workload's release is over and has no task left, so that its plan is of no use.
func AtRest(v release.View, now time.Time) bool {
	head := v.History.Head()
	// An action may be one to run a task.
	return v.Current() && len(head.Status.Answers) >= len(head.Spec.Actions) &&
		!decide.WantsPlan(&head.Status, now) && decide.Idle(head) && len(head.Status.Outbox) == 0
}
