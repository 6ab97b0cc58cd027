package decide

import (
	"fmt"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// A Release's list of actions only grows, so it has to have an end. These leave room for the actions that matter most.
const (
	// From here on, an action is recorded only if the release would accept it.
	onlyAcceptedFrom = 100
	// From here on, only a skip or an unhold is. Each of those ends a task or the hold, so there cannot be many.
	onlyWaysOutFrom = 200
)

// RefuseAction returns why admission does not even record an action, or nil.
func RefuseAction(rel *v1alpha1.Release, action v1alpha1.Action) error {
	count := len(rel.Spec.Actions)
	isWayOut := action.Type == v1alpha1.ActionUnhold || action.Type == v1alpha1.ActionSkip && action.NextUntil == nil
	switch {
	case count >= onlyWaysOutFrom && !isWayOut:
		return fmt.Errorf("the release has had %d actions, and takes no more but skip and unhold", count)
	case count < onlyAcceptedFrom:
		return nil
	}
	return Refusal(rel, action)
}

// Refusal returns why the release, as it is now, would not accept the action, or nil.
func Refusal(rel *v1alpha1.Release, action v1alpha1.Action) error {
	_, err := arbiter{newMachine(rel, time.Time{})}.consider(ActionToProto(action))
	return err
}
