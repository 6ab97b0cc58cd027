package plan

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"google.golang.org/protobuf/types/known/timestamppb"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/apply"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// joinApply marks a task whose definition the workload's own apply may change. A wait belongs to that apply whoever
// defines it, because the objects that it waits for may.
func (p *Plan) joinApply(t *pb.PlannedTask, def Definition, listedAs v1alpha1.Mode) {
	t.InApply = def.Wait != nil || p.Origin.Shares(apply.OriginOf(def.Object))
	if !t.GetInApply() {
		return
	}
	p.ApplyDefinitions = workload.DigestOfValues(&[]string{
		p.ApplyDefinitions, t.GetPhase(), t.GetName(), t.GetDefinition(), strconv.FormatInt(t.GetGeneration(), 10),
	})
	// A new definition may have another mode or other causes. It cannot override the mode in the workload's list.
	if listedAs != v1alpha1.NonBlocking && !slices.Contains(p.ApplyPhases, t.GetPhase()) {
		p.ApplyPhases = append(p.ApplyPhases, t.GetPhase())
	}
}

// ApplyObjects returns the objects that define the apply's tasks.
func (p *Plan) ApplyObjects() (objects []workload.Object) {
	for _, t := range p.Tasks {
		if t.GetInApply() {
			objects = append(objects, p.definitions[t].Object)
		}
	}
	return objects
}

// ExpectsDefinition reports whether one of the release's tasks is probably about to be changed by its apply.
func (p *Plan) ExpectsDefinition(s *v1alpha1.ReleaseStatus) bool {
	return slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool {
		def, found := p.Definition(t.Phase, t.Name)
		return found && t.InApply && p.leftBehind(def, s) != ""
	})
}

// HasNewImages reports whether the release has new images, and each of the apply's tasks has them in a pod of its own.
func (p *Plan) HasNewImages(rel *v1alpha1.Release) bool {
	_, added := decide.Images(rel)
	return len(added) > 0 && !slices.ContainsFunc(p.Tasks, func(t *pb.PlannedTask) bool {
		return t.GetMissing() || t.GetInApply() && !sets.New(taskpod.OwnImages(p.definitions[t].Job)...).HasAll(added...)
	})
}

// leftBehind names an image or a label that the workload has just left, and that the task still has. It may be empty.
func (p *Plan) leftBehind(def Definition, s *v1alpha1.ReleaseStatus) string {
	if !p.Origin.Shares(apply.OriginOf(def.Object)) {
		return ""
	}
	if image := leftImage(def, s); image != "" {
		return "the image " + image
	}
	for _, key := range slices.Sorted(maps.Keys(s.Apply.LeftLabels)) {
		if value, has := def.Object.GetLabels()[key]; has && value == s.Apply.LeftLabels[key] {
			return fmt.Sprintf("the label %s=%s", key, value)
		}
	}
	return ""
}

// leftImage returns an image that the task names and that the workload has just left, or nothing.
func leftImage(def Definition, s *v1alpha1.ReleaseStatus) string {
	for _, image := range taskpod.OwnImages(def.Job) {
		if slices.Contains(s.Apply.LeftImages, image) {
			return image
		}
	}
	return ""
}

// imageWarning is for a task of the apply whose new image never came, as after `kubectl set image`. It may be empty.
func imageWarning(def Definition, due decide.DueTask) string {
	if image := leftImage(def, &due.Release.Status); image != "" && due.InApply {
		return text.Message(fmt.Sprintf("%s task %s ran the image %s, which the workload has left; "+
			"`bookend run` runs it again once the Task has the new one", due.Phase, due.Name, image))
	}
	return ""
}

// applyWait returns nil for a task that may start now. Most may start before the apply has settled, so that a good
// release loses little time. These may not: a pod of its own changes with most releases, and a wait would judge objects
// that are about to change. Nor may an irreversible task or an outage start on a definition that is about to go.
func (p *Plan) applyWait(def Definition, due decide.DueTask) *pb.Wait {
	s := &due.Release.Status
	if !due.InApply || !decide.Unsettled(s) {
		return nil
	}
	wait := &pb.Wait{
		Reason: decide.WaitApply, Message: "the rest of the apply may still come",
		Deadline: timestamppb.New(s.Apply.SettlesBy.Time),
	}
	hasOwnPod := def.Job != nil && def.Job.Template != nil
	switch left := p.leftBehind(def, s); {
	case left != "":
		wait.Message = text.Message(fmt.Sprintf("its %s still has %s, so a new one is expected", def.Kind, left))
	case !hasOwnPod && def.Wait == nil && !def.Irreversible && !due.Rerun && due.Phase != v1alpha1.PhaseMid:
		return nil
	}
	return wait
}
