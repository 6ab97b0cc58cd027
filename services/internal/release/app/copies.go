package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// This file is about the member that a task is copied from.

// copied is a task that names its member.
type copied struct {
	*pb.PlannedTask
	from *v1alpha1.FromWorkload
	// source is nil while the app has no such member.
	source *Workload
}

// copies returns the app's tasks that name a member.
func (v View) copies() (all []copied) {
	for _, t := range v.Plan.Tasks {
		def, _ := v.Plan.Definition(v1alpha1.Phase(t.GetPhase()), t.GetName())
		if from := def.FromWorkload(); from != nil && from.Name != "" {
			all = append(all, copied{t, from, v.named(from)})
		}
	}
	return all
}

// migrations returns those of the copies that hold the pods, and whose member exists.
func (v View) migrations() []copied {
	return slices.DeleteFunc(v.copies(), func(c copied) bool { return !holds(c.PlannedTask) || c.source == nil })
}

func holds(t *pb.PlannedTask) bool { return v1alpha1.Phase(t.GetPhase()).Holds() }

func (v View) named(from *v1alpha1.FromWorkload) *Workload {
	for i, w := range v.Workloads {
		if plan.Names(from, w.Workload) {
			return &v.Workloads[i]
		}
	}
	return nil
}

// Sources returns what the tasks of the app's release are made from.
func (v View) Sources(s *v1alpha1.ReleaseStatus) plan.Sources {
	return func(from *v1alpha1.FromWorkload) plan.Source {
		changed := v.changedIn(s)
		candidates := slices.Concat(changed, v.Workloads)
		switch {
		case len(candidates) == 0:
			return plan.Source{}
		case from == nil:
			return plan.Source{Template: candidates[0].Workload.Template()}
		case from.Name == "":
			return v.sharedSource(from, changed, candidates)
		}
		if w := v.named(from); w != nil {
			return sourceOf(*w)
		}
		return plan.Source{Missing: fmt.Sprintf("it is copied from %s, and the app has no such member", from.Name)}
	}
}

func sourceOf(w Workload) plan.Source {
	if w.release() == nil {
		return plan.Source{Missing: fmt.Sprintf("it is copied from %s, whose template has no release yet", w.target())}
	}
	return plan.Source{Template: w.Workload.Template(), Member: w.release()}
}

// sharedSource is for a task that names no member. Any will do if all run one repository, and those that change get the
// same image of it.
func (v View) sharedSource(from *v1alpha1.FromWorkload, changed, candidates []Workload) plan.Source {
	hasContainer := func(w Workload) bool { return taskpod.Image(from, w.images()) != "" }
	source := candidates[max(0, slices.IndexFunc(candidates, hasContainer))]
	imageOf := func(w Workload) string {
		return cmp.Or(taskpod.Image(from, w.images()), taskpod.Image(&v1alpha1.FromWorkload{}, w.images()))
	}
	for i, w := range candidates {
		ours, theirs := imageOf(source), imageOf(w)
		if theirs != "" && (repository(ours) != repository(theirs) || i < len(changed) && ours != theirs) {
			return plan.Source{Err: fmt.Errorf("job.fromWorkload.name is needed, because the members share no image: "+
				"%s has %s, and %s has %s", source.target(), ours, w.target(), theirs)}
		}
	}
	return sourceOf(source)
}

// repository returns the image without its tag and its digest.
func repository(image string) string {
	image, _, _ = strings.Cut(image, "@")
	if colon := strings.LastIndex(image, ":"); colon > strings.LastIndex(image, "/") {
		return image[:colon]
	}
	return image
}

// aheadBlocker names a member that shared the image of a migration, and now has one that the migration's own member
// has never had. Its pods would run against a database that is not migrated for them. It is nil if there is none.
func (v View) aheadBlocker(s *v1alpha1.ReleaseStatus) *pb.Blocker {
	lacksMember := func(c copied) bool { return holds(c.PlannedTask) && c.source == nil }
	if s.Blocker.Reason == decide.WaitMemberAhead && slices.ContainsFunc(v.copies(), lacksMember) {
		// A tool may delete the migration's member to create it again. That migrates nothing.
		return &pb.Blocker{Reason: s.Blocker.Reason, Workload: s.Blocker.Workload, Message: s.Blocker.Message}
	}
	changed := v.changedIn(s)
	for _, c := range v.migrations() {
		if c.GetMode() != string(v1alpha1.Blocking) || !slices.Contains(c.GetCauses(), string(v1alpha1.CauseImage)) {
			continue
		}
		migrated := []string{taskpod.Image(c.from, c.source.images())}
		for _, rel := range decide.Lineage(c.source.History) {
			migrated = append(migrated, taskpod.Image(c.from, rel.Spec.Template.Images))
		}
		for _, w := range changed {
			if image := w.leaves(migrated); image != "" && w.awaitsApp() {
				return ahead(w, c, "get the image "+image+" too", "is copied from it")
			}
		}
	}
	return nil
}

// ahead holds a member until the migration's own member does something.
func ahead(w Workload, c copied, until, becauseTask string) *pb.Blocker {
	return &pb.Blocker{
		Reason: decide.WaitMemberAhead, Workload: w.target(),
		Message: text.Message(fmt.Sprintf("%s to %s, because task %s %s and %s must not get ahead; "+
			"or else undo or unhold %[5]s", c.source.target(), until, c.GetName(), becauseTask, w.target())),
	}
}

// leaves returns the new image of a container that had one of these, unless that is one of them too.
func (w Workload) leaves(images []string) string {
	for _, was := range w.release().Status.PreviousImages {
		now := taskpod.Image(&v1alpha1.FromWorkload{Container: was.Container}, w.images())
		if slices.Contains(images, was.Image) && !slices.Contains(images, now) {
			return now
		}
	}
	return ""
}
