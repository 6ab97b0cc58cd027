package simulator

import (
	"cmp"
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
)

// playThrough plays an operation and the steps after it, or each part of a deploy in turn.
func (w *world) playThrough(ctx context.Context, op story.Op) {
	if op.Gap > 0 {
		w.checkForecasts(story.Op{Verb: story.Wait})
		w.runFor(ctx, op.Gap)
	}
	w.checkForecasts(op)
	w.logf("> %s", op)
	w.dice = story.Dice(op.Seed, 0)
	w.checker.Playing(op)
	for _, part := range op.Parts {
		w.playThrough(ctx, part)
	}
	w.play(ctx, op)
	w.steps(ctx, op.Steps)
}

func (w *world) play(ctx context.Context, op story.Op) {
	lasts := time.Duration(op.N) * time.Second
	switch op.Verb {
	case story.Wait:
		w.runFor(ctx, lasts)
	case story.Deploy:
	case story.Define:
		w.define(op.N)
	case story.Act:
		w.act(op)
	case story.ApproveAll:
		w.approveAll()
	case story.UnholdAll:
		w.suspend(ctx, `{"actor":"admin"}`)
	case story.Resume:
		w.suspend(ctx, "")
	case story.CrashWatcher:
		w.watcher.writesLeft = op.N
	case story.StopWatcher:
		w.watcher.stop()
		w.after(lasts, w.watcher.start)
	case story.StopNATS:
		w.nats.down = true
		w.after(lasts, func() { w.nats.reconnect(ctx) })
	case story.CrashRunner:
		w.runner.crash()
	case story.LoseMessages:
		w.nats.loseMessages()
	case story.LoseStream:
		w.nats.loseStream(ctx)
	case story.LagCache:
		w.watcher.lagging.kind, w.watcher.lagging.until = op.Text, w.taken+op.N
	default:
		for _, c := range w.controllers {
			if c.manifest.Name == op.Target {
				c.play(ctx, op)
			}
		}
	}
}

// define writes each Task of the chart that this version changes.
func (w *world) define(tag int) {
	for _, t := range w.cast.Tasks {
		old, _ := w.api.find(v1alpha1.KindTask, t.Name).(*v1alpha1.Task)
		if t.Tool == "" {
			continue
		}
		if next := w.cast.Define(namespace, t, tag, "task"); !equality.Semantic.DeepEqual(old.Spec, next.Spec) {
			next.UID, next.Generation = old.UID, old.Generation+1
			w.api.put(next)
		}
	}
}

func (w *world) releasesOf(name string) []*v1alpha1.Release {
	var found []*v1alpha1.Release
	for _, obj := range w.api.objects["Release"] {
		if rel := obj.(*v1alpha1.Release); name == "" || rel.Spec.Workload.Name == name {
			found = append(found, rel)
		}
	}
	return found
}

func (w *world) act(op story.Op) {
	if op.Next {
		op.Action.NextUntil = &metav1.Time{Time: w.now.Add(time.Hour)}
	}
	for _, rel := range w.releasesOf(op.Target) {
		w.takeAction(rel, op.Action, op.Ponders)
	}
}

// takeAction has a person look at the release now, and act on what they saw after this long.
func (w *world) takeAction(seen *v1alpha1.Release, action v1alpha1.Action, ponders time.Duration) {
	action.Actor, action.Reason = cmp.Or(action.Actor, "someone"), w.checker.Looked(seen, action)
	bound, err := decide.Bind(seen, action)
	add := func() { w.addAction(seen, bound.Action) }
	switch {
	case err != nil:
	case ponders > 0:
		w.after(ponders, add)
	default:
		add()
	}
}

// addAction is refused by admission for a release that has ended, and while no watcher answers. Admission would also
// refuse an action that no longer fits. That is left out, so that the watcher's own check is what the stories try.
func (w *world) addAction(seen *v1alpha1.Release, action v1alpha1.Action) {
	rel, _ := w.api.find("Release", seen.Name).(*v1alpha1.Release)
	if rel != nil && rel.UID == seen.UID && rel.Status.Ended == "" && w.watcher.up() {
		next := rel.DeepCopy()
		if action.Actor != story.Outsider {
			action.Group = decide.ApprovingGroup(rel, action, []string{story.ApproversGroup})
		}
		next.Spec.Actions = append(next.Spec.Actions, action)
		w.api.put(next)
	}
}

func (w *world) approveAll() {
	for _, rel := range w.releasesOf("") {
		at := slices.IndexFunc(rel.Status.Tasks, func(t v1alpha1.TaskStatus) bool { return t.State == v1alpha1.TaskAwaiting })
		if at < 0 {
			continue
		}
		task, people := rel.Status.Tasks[at], story.Approvers[:1]
		if task.Approval != nil && task.Approval.Count > 1 {
			// The first one is impatient, and approves twice.
			people = slices.Concat(people, story.Approvers)
		}
		for _, person := range people {
			w.takeAction(rel, v1alpha1.Action{Type: v1alpha1.ActionApprove, Task: task.Name, Actor: person}, 0)
		}
	}
}

// suspend turns Bookend off, or with no annotation on. Like the command, it returns when that has taken effect.
// The watcher does the work that the command would otherwise do.
func (w *world) suspend(ctx context.Context, annotation string) {
	w.watcher.start()
	config := clone(w.api.find("MutatingWebhookConfiguration", webhooks.ConfigName))
	config.SetAnnotations(nil)
	if annotation != "" {
		config.SetAnnotations(map[string]string{v1alpha1.SuspendedAnnotation: annotation})
	}
	w.api.put(config)
	w.runFor(ctx, time.Second)
}
