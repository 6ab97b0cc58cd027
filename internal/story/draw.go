package story

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// length is about how many operations a story has after its workloads are installed.
const length = 24

// Draw returns the story of a seed.
func Draw(seed uint64) Story {
	d := &drawing{Rand: Dice(seed, 0)}
	d.story.Seed, d.story.HasApp = seed, d.oneIn(2)
	d.drawTasks()
	d.drawWorkloads()
	d.drawMid()
	d.drawSource()
	d.versioned = d.oneIn(2)
	d.upgrade(1)
	if !d.oneIn(8) {
		// Most stories start from workloads that run.
		for range 3 {
			d.add(Op{Verb: Wait, N: 60, Steps: UntilIdle})
			d.add(Op{Verb: ApproveAll, Steps: UntilIdle})
		}
		d.add(Op{Verb: Wait, N: 120, Steps: UntilIdle})
	}
	for end := len(d.story.Ops) + length; len(d.story.Ops) < end; {
		pick(d.Rand, d.deploy, d.deploy, d.deploy, d.edit, d.load, d.act, d.act, d.wait, d.wait, d.fault)()
	}
	return d.story
}

type drawing struct {
	*rand.Rand
	story Story
	// versioned is set if the members of the app name their version.
	versioned bool
}

func (d *drawing) oneIn(n int) bool { return d.IntN(n) == 0 }

func (d *drawing) drawTasks() {
	runner := func() v1alpha1.Executor { return pick(d.Rand, v1alpha1.ExecutorJob, v1alpha1.ExecutorExec) }
	either := func() v1alpha1.Executor { return pick(d.Rand, runner(), v1alpha1.ExecutorApproval) }
	add := func(name string, executor v1alpha1.Executor, mode v1alpha1.Mode) {
		task := Task{Name: name, Executor: executor, Mode: mode}
		if executor != v1alpha1.ExecutorApproval {
			task.Retries, task.CancelOnSuperseded = pick[int32](d.Rand, 0, 0, 1), d.oneIn(5)
			task.Irreversible = name == Migrate && d.oneIn(3)
		}
		d.story.Tasks = append(d.story.Tasks, task)
	}
	add(Migrate, runner(), v1alpha1.Blocking)
	add(Scan, runner(), pick(d.Rand, v1alpha1.Advisory, v1alpha1.NonBlocking))
	add(SignOff, v1alpha1.ExecutorApproval, v1alpha1.Blocking)
	add(Judge, either(), v1alpha1.Blocking)
	add(Smoke, runner(), v1alpha1.Blocking)
	if d.story.HasApp {
		add(AppMigrate, runner(), v1alpha1.Blocking)
		add(AppSmoke, runner(), v1alpha1.Blocking)
	}
	if d.oneIn(4) {
		add(Policy, either(), v1alpha1.Blocking)
	}
	if d.oneIn(3) {
		add(Page, runner(), v1alpha1.Blocking)
	}
}

func (d *drawing) drawWorkloads() {
	count := pick(d.Rand, 1, 1, 2)
	if d.story.HasApp {
		count = pick(d.Rand, 2, 2, 3)
	}
	for _, name := range []string{"api", "db", "web"}[:count] {
		w := Workload{Name: name, Replicas: pick[int32](d.Rand, 1, 2, 2, 4), Annotations: map[string]string{}}
		w.Kind = pick(d.Rand, Deployment, Deployment, StatefulSet, DaemonSet, Rollout)
		switch w.Kind {
		case Deployment:
			w.Strategy = pick(d.Rand, "", "", Recreate)
		case Rollout:
			w.Strategy = pick(d.Rand, "", Steps, Steps)
		default:
			w.Strategy = pick(d.Rand, "", "", "", OnDelete)
		}
		for _, key := range []string{"pre", "post", "rollback", "done-after", "max-restarts", "app"} {
			if value := d.annotation(key); value != "" {
				w.Annotations[key] = value
			}
		}
		if w.Strategy == Steps && !d.oneIn(4) {
			w.Annotations[string(v1alpha1.PausePhase(PauseStep))] = Judge
		}
		d.story.Workloads = append(d.story.Workloads, w)
	}
}

func (d *drawing) annotation(key string) string {
	switch {
	case key == "pre" && d.story.HasApp:
		return pick(d.Rand, "", "", "", Migrate)
	case key == "pre":
		return pick(d.Rand, "", Migrate, Migrate, Migrate+","+Scan, SignOff, Migrate+","+SignOff)
	case key == "post":
		return pick(d.Rand, "", Smoke)
	case key == "rollback":
		return pick(d.Rand, "", "true", "always")
	case key == "done-after":
		return pick(d.Rand, "", "post")
	case key == "max-restarts":
		return pick(d.Rand, "", "", "2")
	case key == "app" && d.story.HasApp && !d.oneIn(8):
		return pick(d.Rand, AppName, Selected)
	}
	return ""
}

func (d *drawing) add(op Op) {
	op.Seed = d.Uint64()
	if op.Steps == 0 {
		op.Steps = pick(d.Rand, 0, d.IntN(10), d.IntN(60), UntilIdle, UntilIdle, UntilIdle)
	}
	d.story.Ops = append(d.story.Ops, op)
}

func (d *drawing) target() string { return pick(d.Rand, d.story.Workloads...).Name }

// tag is often low, so that earlier images come back.
func (d *drawing) tag() int { return 1 + d.IntN(pick(d.Rand, 3, Tags)) }

func (d *drawing) version(tag int) string {
	if !d.versioned {
		return ""
	}
	return fmt.Sprint("v", tag)
}

// upgrade applies every workload in turn, as Helm does.
func (d *drawing) upgrade(tag int) {
	sharedImage := tag == 1 || d.oneIn(2)
	for n, i := range d.Perm(len(d.story.Workloads)) {
		own := tag
		if !sharedImage {
			own = 1 + (tag+n-1)%Tags
		}
		d.add(Op{Verb: Apply, Target: d.story.Workloads[i].Name, N: own, Text: d.version(tag)})
	}
}

func (d *drawing) deploy() {
	switch tag := d.tag(); d.IntN(10) {
	case 0, 1, 2:
		d.upgrade(tag)
	case 3, 4, 5:
		apply := Op{Verb: Apply, Target: d.target(), N: tag, Text: d.version(pick(d.Rand, tag, tag, d.tag()))}
		d.add(apply)
		if d.oneIn(2) {
			// A tool that heals applies the same manifest again, whatever has become of it.
			d.add(Op{Verb: Wait, N: 90, Steps: UntilIdle})
			d.add(apply)
		}
	default:
		d.add(Op{Verb: pick(d.Rand, Restart, Restart, Undo, Undo, Respell), Target: d.target()})
	}
}

// load is what an autoscaler and the nodes do all day.
func (d *drawing) load() {
	verb := pick(d.Rand, Scale, Scale, Scale, EvictPod, CrashPod)
	d.add(Op{Verb: verb, Target: d.target(), N: d.IntN(5)})
}

func (d *drawing) edit() {
	target := d.target()
	switch d.IntN(7) {
	case 0:
		d.add(Op{Verb: Pause, Target: target})
	case 1, 2:
		tag := d.tag()
		d.add(Op{Verb: Delete, Target: target, Text: pick(d.Rand, "background", "foreground", "orphan")})
		d.add(Op{Verb: Apply, Target: target, N: tag, Text: d.version(tag)})
	case 3, 4:
		key := pick(d.Rand, "pre", "post", "rollback", "done-after", "app", "app")
		d.add(Op{Verb: Annotate, Target: target, Key: key, Text: pick(d.Rand, "", d.annotation(key))})
	case 5:
		d.add(pick(d.Rand,
			Op{Verb: Annotate, Target: target, Key: "pre", Text: "undefined"},
			Op{Verb: Annotate, Target: target, Key: "commit-time", Text: "0001-01-01T00:00:00+01:00"}))
	default:
		d.add(Op{Verb: Garble, Target: target, Key: "post", Text: Smoke + ":sometimes"})
	}
}

func (d *drawing) act() {
	op := Op{Verb: Act, Target: d.target()}
	if d.story.HasApp && d.oneIn(2) {
		op.Target = AppName
	}
	switch n := d.IntN(40); {
	case n < 10:
		op = Op{Verb: ApproveAll}
	case n < 20:
		op.Action.Type = v1alpha1.ActionRetry
		if n >= 18 {
			op.Action.Type = v1alpha1.ActionDismiss
		}
	case n < 26:
		op.Action.Type = pick(d.Rand, v1alpha1.ActionApprove, v1alpha1.ActionReject)
	case n < 30:
		op.Action = v1alpha1.Action{Type: v1alpha1.ActionSkip, Task: pick(d.Rand, "", "", Migrate), Enforced: d.oneIn(3)}
		op.Next = d.oneIn(4)
	case n < 32:
		op.Action = v1alpha1.Action{Type: v1alpha1.ActionUnhold, Enforced: d.oneIn(3)}
	case n < 39:
		op = Op{
			Verb: Steer, Target: d.target(), Text: pick(d.Rand, "promote", "promote-full", "promote-full", "abort", "retry"),
		}
	default:
		d.add(Op{Verb: UnholdAll})
		d.deploy()
		op = Op{Verb: Resume}
	}
	d.add(op)
	if op.Verb == Act {
		d.vary(&d.story.Ops[len(d.story.Ops)-1])
	}
}

// vary has an action be for policy or a run by hand at times, and often come late.
func (d *drawing) vary(op *Op) {
	dice := Dice(op.Seed, 1)
	switch n := dice.IntN(4); {
	case n == 0 && op.Action.Type == v1alpha1.ActionSkip:
		op.Action = v1alpha1.Action{Type: v1alpha1.ActionSkip, Policy: true}
	case n == 0 && op.Action.Type == v1alpha1.ActionRetry:
		op.Action = v1alpha1.Action{Type: v1alpha1.ActionRun, Task: pick(dice, Migrate, Smoke)}
		if op.Target == AppName {
			op.Action.Task = pick(dice, AppMigrate, AppSmoke)
		}
	}
	op.Ponders = time.Duration(pick(dice, 0, 0, 1, 20, 100)) * time.Second
	if op.Ponders > 0 && dice.IntN(2) == 0 {
		// A colleague who sees the same is quicker.
		colleague := *op
		colleague.Ponders = 0
		if op.Action.Type == v1alpha1.ActionSkip && dice.IntN(2) == 0 {
			colleague.Action, colleague.Next = v1alpha1.Action{Type: v1alpha1.ActionRetry}, false
		}
		d.story.Ops = append(d.story.Ops, colleague)
	}
}

func (d *drawing) wait() { d.add(Op{Verb: Wait, N: pick(d.Rand, 1, 3, 10, 30, 30, 90, 200, 900)}) }

func (d *drawing) fault() {
	d.add(pick(d.Rand,
		Op{Verb: CrashWatcher, N: 1 + d.IntN(12)},
		Op{Verb: CrashWatcher, N: 1 + d.IntN(30)},
		Op{Verb: StopWatcher, N: pick(d.Rand, 2, 40)},
		Op{Verb: StopNATS, N: pick(d.Rand, 2, 40)},
		Op{Verb: CrashRunner},
		Op{Verb: LoseMessages},
		Op{Verb: LoseStream},
		Op{
			Verb: LagCache, Text: pick(d.Rand, "Release", "Pod", "ReplicaSet", pick(d.Rand, d.story.Workloads...).Kind),
			N: 30 + d.IntN(100),
		},
	))
}
