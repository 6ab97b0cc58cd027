package decide

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
)

// addDeployers takes users, the latest last. In an app the first member's stays the deployer.
func (d *draft) addDeployers(users []string) {
	for _, user := range slices.Backward(users) {
		if d.Deployer == "" {
			d.Deployer = user
		} else if !d.deployed(user) {
			d.OtherDeployers = append(d.OtherDeployers, user)
		}
	}
}

func (d *draft) deployed(user string) bool {
	return user == d.Deployer || slices.Contains(d.OtherDeployers, user)
}

// Deployers returns the users whose changes are in the release, the latest last.
func Deployers(s *v1alpha1.ReleaseStatus) []string {
	if s.Deployer == "" {
		return nil
	}
	return append(slices.Clone(s.OtherDeployers), s.Deployer)
}

// awaiting returns the one approval that an action is about.
func (d arbiter) awaiting(a *pb.Action) (attempt, error) {
	awaiting := where(d.attempts(), func(t attempt) bool { return t.State == v1alpha1.TaskAwaiting && d.fits(a, t) })
	switch len(awaiting) {
	case 0:
		if len(a.GetSteps()) > 0 {
			return attempt{}, fmt.Errorf("no such approval is waiting: %w", d.movedOn(a))
		}
		if awaitsApp(d.ReleaseStatus) {
			return attempt{}, fmt.Errorf("no such approval is waiting here; if its app has one, name app/%s", d.App)
		}
		if d.State == v1alpha1.StateFailed {
			return attempt{}, errors.New("no such approval is waiting: the release has failed, and `bookend retry` asks again")
		}
		return attempt{}, errors.New("no such approval is waiting")
	case 1:
		return awaiting[0], nil
	}
	return attempt{}, fmt.Errorf("%d approvals are waiting, so name the task", len(awaiting))
}

func (d arbiter) considerAnswer(a *pb.Action) (effect, error) {
	t, err := d.awaiting(a)
	if err != nil {
		return effect{}, err
	}
	return effect{tasks: []attempt{t}, carryOut: func() {
		if a.GetType() == string(v1alpha1.ActionApprove) {
			d.approve(t, a)
			return
		}
		d.settle(t, &pb.Result{Outcome: event.Failed, Reason: "Rejected", Message: byActor("rejected", a)}, final)
	}}, nil
}

func (d arbiter) checkApprover(t attempt, a *pb.Action) error {
	rules := rulesOf(t.TaskStatus)
	switch actor, groups := a.GetActor(), rules.Groups; {
	case rules.NotDeployer && d.deployed(actor):
		return fmt.Errorf("%s deployed this release, and task %s needs the approval of someone else", actor, t.Name)
	case len(groups) > 0 && !slices.Contains(groups, a.GetGroup()):
		return fmt.Errorf("%s is not in group %s, which task %s asks for", actor, orList(groups), t.Name)
	case slices.Contains(t.ApprovedBy, actor):
		return fmt.Errorf("%s has approved task %s already, and counts once", actor, t.Name)
	}
	return nil
}

func (d arbiter) approve(t attempt, a *pb.Action) {
	rules := rulesOf(t.TaskStatus)
	if rules.NotDeployer {
		// A member may have joined the app since its deployer approved.
		t.ApprovedBy = slices.DeleteFunc(t.ApprovedBy, d.deployed)
		if d.Deployer == "" {
			d.warnOnce(fmt.Sprintf("the deployer is unknown, so anyone could approve %s task %s", t.Phase, t.Name))
		}
	}
	t.ApprovedBy = append(t.ApprovedBy, a.GetActor())
	if len(t.ApprovedBy) >= int(rules.Count) {
		all := &pb.Action{Actor: strings.Join(t.ApprovedBy, " and "), Reason: a.GetReason()}
		d.settle(t, &pb.Result{Outcome: event.Succeeded, Reason: "Approved", Message: byActor("approved", all)}, final)
	}
}

// redefineApproval has an approval that waits follow new rules. Those who approved under the old ones are asked again.
func redefineApproval(t *v1alpha1.TaskStatus, definition v1alpha1.TaskPlan) {
	if !equality.Semantic.DeepEqual(t.Approval, definition.Approval) {
		t.Approval, t.ApprovedBy = definition.Approval, nil
	}
	t.Generation, t.Definition = definition.Generation, definition.Definition
}

func rulesOf(t *v1alpha1.TaskStatus) v1alpha1.ApprovalTask {
	return ptr.Deref(t.Approval, v1alpha1.ApprovalTask{})
}

func orList(names []string) string { return strings.Join(names, " or ") }

// approvalsWanted is empty for an approval that anyone can give alone.
func (d explainer) approvalsWanted(t *v1alpha1.TaskStatus) string {
	var parts []string
	rules := rulesOf(t)
	if rules.Count > 1 {
		parts = append(parts, fmt.Sprintf("%d of %d so far", len(t.ApprovedBy), rules.Count))
	}
	if groups := rules.Groups; len(groups) > 0 {
		parts = append(parts, "from group "+orList(groups))
	}
	if rules.NotDeployer && d.Deployer != "" {
		parts = append(parts, "not from "+orList(Deployers(d.ReleaseStatus)))
	}
	if len(parts) == 0 {
		return ""
	}
	return ": " + strings.Join(parts, ", ")
}

func notApproved(a attempt) string {
	if len(a.ApprovedBy) == 0 {
		return fmt.Sprintf("nobody approved it in %s", a.Timeout.Duration)
	}
	return fmt.Sprintf("only %d of %d approved it in %s",
		len(a.ApprovedBy), rulesOf(a.TaskStatus).Count, a.Timeout.Duration)
}

// ApprovingGroup returns one of a person's groups that the approval asks for, or nothing.
// No other group is recorded, because a person may be in hundreds.
func ApprovingGroup(rel *v1alpha1.Release, a v1alpha1.Action, groups []string) string {
	t, err := arbiter{newMachine(rel, time.Time{})}.awaiting(ActionToProto(a))
	if a.Type != v1alpha1.ActionApprove || err != nil {
		return ""
	}
	for _, group := range rulesOf(t.TaskStatus).Groups {
		if slices.Contains(groups, group) {
			return group
		}
	}
	return ""
}

// ApprovalRules says who has to approve, before there is a release.
func ApprovalRules(rules *v1alpha1.ApprovalTask) string {
	text := fmt.Sprintf("%d must approve", max(1, rules.Count))
	if groups := rules.Groups; len(groups) > 0 {
		text += ", from group " + orList(groups)
	}
	if rules.NotDeployer {
		text += ", not the deployer"
	}
	return text
}
