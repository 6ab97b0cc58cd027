package releasetest

import (
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/proto"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// Settle offers the latest release what the watcher would, until nothing follows.
func (w *Workload) Settle() *Workload {
	for seen := -1; seen < len(w.Events); {
		seen = len(w.Events)
		o := lifecycle.Observe(w.View(), w.Status(), w.Now)
		o.Live, o.Rollout = false, nil
		proto.Merge(o, w.Progress)
		if w.Gate != nil {
			o.App = w.Gate(w.History.Head())
		}
		w.Apply(&pb.Fact{Kind: &pb.Fact_Observation{Observation: o}})
		if len(decide.Due(w.History.Head(), w.Now)) > 0 {
			w.RequestDue(w.Plan(), plan.Own(w.Around.Workload))
		}
	}
	return w
}

// Offer offers a fact, and settles.
func (w *Workload) Offer(fact *pb.Fact) *Workload {
	w.Apply(fact)
	return w.Settle()
}

// Set changes settings, written as for Deployment. An annotation with no value is removed.
func (w *Workload) Set(settings ...string) *Workload {
	return w.set(settings).Offer(&pb.Fact{Kind: &pb.Fact_Plan{Plan: w.Plan().Plan}})
}

// See has the controller report this from now on.
func (w *Workload) See(progress *pb.Observation) *Workload {
	w.Progress = progress
	return w.Settle()
}

// Live has every new pod come up.
func (w *Workload) Live() *Workload { return w.See(&pb.Observation{Live: true}) }

// Stopped has the last old pod end, before mid tasks.
func (w *Workload) Stopped() *Workload { return w.See(&pb.Observation{Stopped: true}) }

// PauseAt has a canary wait at a step.
func (w *Workload) PauseAt(step int32) *Workload {
	return w.See(&pb.Observation{Paused: true, Rollout: &pb.Rollout{Step: &step, Pause: "CanaryPauseStep"}})
}

// Promoted has a canary come to its end, with every new pod up.
func (w *Workload) Promoted() *Workload {
	return w.See(&pb.Observation{Live: true, Rollout: &pb.Rollout{Promoted: true, Weight: 100}})
}

// Ends has the task's attempt end with this outcome. With none, a runner has only taken it.
func (w *Workload) Ends(task, outcome string) *Workload {
	w.Report(task, outcome)
	return w.Settle()
}

// Runs has a runner take the task.
func (w *Workload) Runs(task string) *Workload { return w.Ends(task, "") }

// Pass has the task succeed.
func (w *Workload) Pass(task string) *Workload { return w.Ends(task, event.Succeeded) }

// Fail has the task fail.
func (w *Workload) Fail(task string) *Workload { return w.Ends(task, event.Failed) }

// Act offers a person's action on what the release shows now, written like "skip", "skip migrate" or "skip review
// --enforced".
// With --next it is for a release that begins within a minute. "@ana:sre" names the person and a group.
func (w *Workload) Act(typed string) *Workload { return w.Offer(w.Look(typed)) }

// Look returns the action as a person would take it who saw the release now.
func (l *Timeline) Look(typed string) *pb.Fact {
	words := strings.Fields(typed)
	action := v1alpha1.Action{Type: v1alpha1.ActionType(words[0]), Actor: "ops"}
	for _, word := range words[1:] {
		switch who, isPerson := strings.CutPrefix(word, "@"); {
		case isPerson:
			action.Actor, action.Group, _ = strings.Cut(who, ":")
		case word == "--enforced":
			action.Enforced = true
		case word == "--policy":
			action.Policy = true
		case word == "--restore":
			action.Restore = true
		case word == "--next":
			action.NextUntil = &metav1.Time{Time: l.Now.Add(time.Minute)}
		default:
			action.Task = word
		}
	}
	// If it is refused, the release's own answer says why.
	bound, _ := decide.Bind(l.History.Head(), action)
	return &pb.Fact{Kind: &pb.Fact_Action{Action: decide.ActionToProto(bound.Action)}}
}

// Run has a person run a task by hand.
func (w *Workload) Run(task string) *Workload { return w.Act("run " + task).Set() }

// Wait lets time pass. As in the watcher, a task that waits is looked at once more before its deadline passes.
func (w *Workload) Wait(d time.Duration) *Workload {
	w.Now = w.Now.Add(d)
	if slices.ContainsFunc(w.Status().Tasks, func(t v1alpha1.TaskStatus) bool { return t.Wait != nil }) {
		w.Settle()
	}
	return w.Offer(&pb.Fact{Kind: &pb.Fact_Tick{Tick: &pb.Tick{}}})
}

// LockTaken has tasks wait for their lock from now on, or no longer.
func (w *Workload) LockTaken(taken bool) *Workload {
	w.LockIsTaken = taken
	if len(w.History) > 0 {
		w.Settle()
	}
	return w
}

// End ends the latest release for one of decide's reasons.
func (w *Workload) End(reason string) *Workload { return w.Offer(decide.End(reason, "")) }
