package story

import (
	"fmt"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// The people of a story.
const (
	// Deployer changes every template.
	Deployer = "ci"
	// ApproversGroup is the one that an approval may ask for. All but Outsider are in it.
	ApproversGroup = "sre"
	Outsider       = "eve"
)

// Approvers are two whose approvals count.
var Approvers = []string{"ana", "bo"}

const (
	// Param is the one parameter that a task may need.
	Param = "target"
	// ParamKey is its annotation.
	ParamKey = v1alpha1.ParamPrefix + Param
	// Awaited is the workload whose release the task AwaitDB waits for.
	Awaited = "db"
	// exemptTag is the image for which a conditional task does not run.
	exemptTag = 3
	// openMinutes is how long the window is open at the start of each period.
	openMinutes, periodMinutes = 3, 5
	// windowPeriods is how many of those a day has. The window is then closed until midnight.
	windowPeriods = 32
)

// RunsFor reports whether the task's condition is true for an image.
func (t Task) RunsFor(image string) bool { return !t.Conditional || Tag(image) != exemptTag }

// WindowOpen says of the task Hours what its definition does, without Bookend's code.
func WindowOpen(t time.Time) bool {
	minute := t.UTC().Hour()*60 + t.UTC().Minute()
	return minute < windowPeriods*periodMinutes && minute%periodMinutes < openMinutes
}

func window() *v1alpha1.WindowTask {
	clock := func(minute int) string { return fmt.Sprintf("%d:%02d", minute/60, minute%60) }
	w := &v1alpha1.WindowTask{}
	for period := range windowPeriods {
		start := period * periodMinutes
		w.Allow = append(w.Allow, v1alpha1.WindowHours{From: clock(start), To: clock(start + openMinutes)})
	}
	return w
}

// addRules gives a definition what the task has of a lock, a condition, a parameter and approvers.
func (t Task) addRules(spec *v1alpha1.TaskSpec) {
	spec.Lock = t.Lock
	if t.Conditional {
		spec.When = fmt.Sprintf("!release.image.endsWith(':%d')", exemptTag)
	}
	if t.NeedsParam {
		spec.Params = []v1alpha1.Param{{Name: Param}}
	}
	if t.TwoApprovers {
		spec.Approval = &v1alpha1.ApprovalTask{Count: 2, Groups: []string{ApproversGroup}, NotDeployer: true}
	}
}

// DrawWithRules returns the story of a seed, in which some tasks have rules. It has Draw's operations and some more.
// Only a simulated clock and simulated people can play it.
func DrawWithRules(seed uint64) Story {
	d := &drawing{Rand: Dice(seed, 2), story: Draw(seed)}
	if d.oneIn(2) {
		return d.story
	}
	for i := range d.story.Tasks {
		switch t := &d.story.Tasks[i]; t.Name {
		case Migrate, Scan, Smoke, AppMigrate:
			t.Lock, t.Conditional = pick(d.Rand, "", "db", "db"), t.Name != AppMigrate && d.oneIn(3)
			t.NeedsParam = t.Name == Smoke && d.oneIn(2)
		default:
			t.TwoApprovers = t.Executor == v1alpha1.ExecutorApproval && d.oneIn(2)
		}
	}
	d.story.Tasks = append(d.story.Tasks,
		Task{Name: Hours, Executor: v1alpha1.ExecutorWindow, Mode: v1alpha1.Blocking},
		Task{Name: AwaitJob, Executor: v1alpha1.ExecutorWait, Mode: v1alpha1.Blocking},
		Task{Name: AwaitDB, Executor: v1alpha1.ExecutorWait, Mode: v1alpha1.Blocking})
	for _, w := range d.story.Workloads {
		if !d.oneIn(4) {
			w.Annotations["param."+Param] = w.Name
		}
		if _, exists := d.story.Workload(Awaited); exists && (w.Name != Awaited || d.oneIn(8)) && d.oneIn(2) {
			w.Annotations["pre"] += "," + AwaitDB
		}
		if d.oneIn(3) {
			w.Annotations["pre"] += "," + Hours
		}
		if w.Name == JobOwner && d.oneIn(3) {
			w.Annotations["pre"] += "," + AwaitJob
		}
	}
	drawn := d.story.Ops
	d.story.Ops = nil
	for _, op := range drawn {
		if op.Verb == Act {
			op.Action.Actor = pick(d.Rand, Deployer, Outsider, Approvers[0], Approvers[1])
		}
		d.story.Ops = append(d.story.Ops, op)
		if d.oneIn(25) {
			d.add(Op{Verb: Annotate, Target: d.target(), Key: "param." + Param, Text: pick(d.Rand, "", "set", "set")})
		}
	}
	return d.story
}

// CrowdSize is how many workloads a Crowd has.
const CrowdSize = 20

// Crowd returns a story in which many workloads that share a lock are installed at once. Half of them run a program
// and half a Job. Each task passes unless a fault ends it, and has retries enough for that.
func Crowd() Story {
	var s Story
	for _, t := range []Task{
		{Name: Migrate, Executor: v1alpha1.ExecutorExec}, {Name: Scan, Executor: v1alpha1.ExecutorJob},
	} {
		t.Mode, t.Retries, t.Lock = v1alpha1.Blocking, 10, "db"
		s.Tasks = append(s.Tasks, t)
	}
	// A program that takes no time could hardly overlap another.
	for s.Outcome(Migrate, 1, 1).Takes < 10*time.Second {
		s.Seed++
	}
	for n := range CrowdSize {
		w := Workload{Kind: Deployment, Name: fmt.Sprint("w", n), Replicas: 1}
		w.Annotations = map[string]string{"pre": []string{Migrate, Scan}[n%2]}
		s.Workloads, s.Ops = append(s.Workloads, w), append(s.Ops, Op{Verb: Apply, Target: w.Name, N: 1})
	}
	return s
}
