package decide

import (
	"fmt"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// A Release's list of actions only grows, so it has to have an end. From this length on, only a skip or an unhold is
// recorded. Each of those ends a task or the hold, so there cannot be many.
const onlyWaysOutFrom = 200

// Refusal returns why the release, as it is now, would not accept the action, or nil.
func Refusal(rel *v1alpha1.Release, action v1alpha1.Action) error {
	isWayOut := action.Type == v1alpha1.ActionUnhold || action.Type == v1alpha1.ActionSkip && action.NextUntil == nil
	if count := len(rel.Spec.Actions); count >= onlyWaysOutFrom && !isWayOut {
		return fmt.Errorf("the release has had %d actions, and takes no more but skip and unhold", count)
	}
	_, err := arbiter{newMachine(rel, time.Time{})}.accept(ActionToProto(action))
	return err
}
