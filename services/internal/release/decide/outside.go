package decide

import (
	"cmp"
	"fmt"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// outsideWait is a wait for something other than a task: a blocker, the app, the controller or a person.
// Its reason is empty if the release has no such wait.
type outsideWait struct {
	reason, what string
	limit        time.Duration
	deadline     time.Time
}

func outsideWaitOf(s *v1alpha1.ReleaseStatus) outsideWait {
	var w outsideWait
	switch {
	case s.Ended != "":
	case s.State == v1alpha1.StateHeld || s.State == v1alpha1.StatePreparing:
		w = waitToPass(s)
	case s.State == v1alpha1.StateDeploying && s.Progress.DrainingUntil != nil && !openPhase(s):
		// A pod's grace period may be longer than any limit of the release's.
		return outsideWait{reason: WaitOldPods, what: "its old pods to end", deadline: s.Progress.DrainingUntil.Time}
	case s.State == v1alpha1.StateDeploying && !openPhase(s):
		w = waitToBeLive(s)
	}
	if w.reason != "" {
		w.deadline = s.Progress.Since.Add(w.limit)
	}
	return w
}

// waitToPass gives a blocker and an app the longest limit, because what they wait for has deadlines of its own.
func waitToPass(s *v1alpha1.ReleaseStatus) outsideWait {
	switch {
	case s.Blocker.Reason == WaitMemberAhead:
		return outsideWait{reason: WaitMemberAhead, what: s.Blocker.Message, limit: s.Limits.MissingTask.Duration}
	case blocked(s):
		return outsideWait{reason: s.Blocker.Reason, what: s.Blocker.Message, limit: s.Limits.Pause.Duration}
	case appComesFirst(s) && UnmetPolicy(s) == nil, awaitsApp(s) && Prepared(s):
		what := "app " + s.App + ": " + cmp.Or(s.AppGate.Message, "the rest of the apply")
		if s.AppGate.State == v1alpha1.AppMissing {
			return outsideWait{reason: WaitApp, what: what, limit: s.Limits.MissingTask.Duration}
		}
		return outsideWait{reason: WaitApp, what: what, limit: s.Limits.Pause.Duration}
	case awaitsRevision(s):
		const what = "its controller to make a revision of the template"
		return outsideWait{reason: WaitNoRevision, what: what, limit: s.Limits.Deploy.Duration}
	}
	return outsideWait{}
}

func waitToBeLive(s *v1alpha1.ReleaseStatus) outsideWait {
	w := outsideWait{reason: WaitPods, what: s.Progress.Waiting, limit: s.Limits.Deploy.Duration}
	switch {
	case s.Progress.Paused:
		w.reason, w.limit = WaitPaused, s.Limits.Pause.Duration
	case s.Progress.StalledAfter != nil:
		// The controller's own clock ran during the hold, so its deadline is counted again from the pass.
		w.limit = min(w.limit, s.Progress.StalledAfter.Duration)
	}
	if trouble := s.Progress.Trouble; trouble != "" {
		w.what += ": " + trouble
	}
	if isApp(s) {
		w.reason = WaitMembers
	}
	return w
}

// failure returns how the release fails when the wait's deadline has passed.
func (w outsideWait) failure(s *v1alpha1.ReleaseStatus) (reason, message string) {
	stillWaiting := fmt.Sprintf("after %s it was still waiting for %s", w.limit, w.what)
	switch {
	case s.State == v1alpha1.StateDeploying:
		return ReasonNotLive, fmt.Sprintf("not live after %s of waiting for %s", w.limit, w.what)
	case w.reason == WaitApp:
		return ReasonAppFailed, stillWaiting
	case w.reason == WaitNoRevision:
		return ReasonNoRevision, fmt.Sprintf("its controller made no revision of the template in %s", w.limit)
	}
	return w.reason, stillWaiting
}
