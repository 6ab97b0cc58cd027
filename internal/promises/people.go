package promises

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// look is a release as a person saw it, with what they then asked for.
type look struct {
	seen   *v1alpha1.Release
	action v1alpha1.Action
}

const lookPrefix = "look "

// Looked takes a release as a person sees it before an action. It returns the reason to give for that action.
func (c *Checker) Looked(rel *v1alpha1.Release, action v1alpha1.Action) string {
	c.looks = append(c.looks, look{rel, action})
	return fmt.Sprint(lookPrefix, len(c.looks)-1)
}

// lookIn returns the look whose reason ends the text.
func (c *Checker) lookIn(text string) (l look, found bool) {
	_, number, _ := strings.Cut(text, lookPrefix)
	at, err := strconv.Atoi(number)
	if err != nil {
		return look{}, false
	}
	return c.looks[at], true
}

// checkActionsAreTimely takes a release that has just changed. Once it has gone on after a failure, its tasks are
// on attempts that nobody who looked before has seen.
func (c *Checker) checkActionsAreTimely(rel *release, was *v1alpha1.ReleaseStatus) {
	for i := len(was.Answers); i < len(rel.Status.Answers); i++ {
		a := rel.Spec.Actions[i]
		l, found := c.lookIn(a.Reason)
		if found && rel.Status.Answers[i].Accepted && isAboutAttempts(a, was) && l.seen.Status.Retries < was.Retries {
			c.violate("9: an action is for an attempt that its person never saw", "%s of %s, by one who saw: %s",
				a.Type, rel, l.seen.Status.Message)
		}
	}
}

// isAboutAttempts reports whether the action answers a task of this release, passes over one or runs one again.
func isAboutAttempts(a v1alpha1.Action, s *v1alpha1.ReleaseStatus) bool {
	switch a.Type {
	case v1alpha1.ActionApprove, v1alpha1.ActionReject:
		return true
	case v1alpha1.ActionSkip:
		return a.NextUntil == nil && !a.Restore
	case v1alpha1.ActionRetry, v1alpha1.ActionUnhold:
		return !a.Restore && slices.ContainsFunc(s.Tasks, hasFailedRelease)
	default:
		return false
	}
}

func hasFailedRelease(t v1alpha1.TaskStatus) bool {
	return t.State == v1alpha1.TaskFailed && t.Mode == v1alpha1.Blocking && t.Phase != v1alpha1.PhaseOnFailure
}

// checkPersonSaw is the second half of promise 9: an action does what was shown to its person, and no more.
// It takes a task as its result first shows, which quotes the reason of any action that brought it about.
func (c *Checker) checkPersonSaw(rel *release, t v1alpha1.TaskStatus) {
	l, found := c.lookIn(t.Message)
	// A wait's failure may quote what was done to the release that it waited for.
	if found && slices.Contains([]string{"Skipped", "Approved", "Rejected"}, t.Reason) && !l.covers(rel, t) {
		c.violate("9: an action does more than its person saw", "%s task %s of %s was %s, who saw: %s",
			t.Phase, t.Name, rel, t.Message, l.seen.Status.Message)
	}
}

func (l look) covers(rel *release, t v1alpha1.TaskStatus) bool {
	a, s := l.action, &l.seen.Status
	if cmp.Or(a.Task, t.Name) != t.Name || a.Policy && !t.Enforced {
		return false
	}
	if l.seen.UID != rel.UID {
		return a.NextUntil != nil || s.RolledBack.Task == t.Name
	}
	at := slices.IndexFunc(s.Tasks, func(was v1alpha1.TaskStatus) bool {
		return was.Phase == t.Phase && was.Name == t.Name
	})
	if at < 0 {
		return false
	}
	was := s.Tasks[at]
	switch {
	case a.Type == v1alpha1.ActionApprove || a.Type == v1alpha1.ActionReject:
		return was.State == v1alpha1.TaskAwaiting
	case a.Type == v1alpha1.ActionUnhold || a.Task != "" || a.Policy:
		return true
	case slices.ContainsFunc(s.Tasks, hasFailedRelease):
		return hasFailedRelease(was)
	}
	return was.State != v1alpha1.TaskPending || was.Wait != nil || was.Missing || was.NotBefore != nil
}
