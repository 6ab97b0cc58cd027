package plan

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Source is the workload that a task is made from.
type Source struct {
	Template *corev1.PodTemplateSpec
	// Member is that workload's release, if the task is an app's. The task gets its images.
	Member *v1alpha1.Release
	// Missing says why the task has to wait for its member, and Err why it cannot have one.
	Missing string
	Err     error
}

// Sources finds a task's source by its fromWorkload, which is nil for a task that copies nothing.
type Sources func(*v1alpha1.FromWorkload) Source

// Own is for a workload's own tasks.
func Own(w workload.Workload) Sources {
	return func(from *v1alpha1.FromWorkload) Source {
		if from != nil && from.Name != "" && !Names(from, w) {
			return Source{Err: fmt.Errorf("job.fromWorkload.name: only an App's task is copied from another workload, "+
				"and %s lists this one itself", workload.KeyOf(w))}
		}
		return Source{Template: w.Template()}
	}
}

// Names reports whether the task is copied from this workload. The name may be written with its kind.
func Names(from *v1alpha1.FromWorkload, w workload.Workload) bool {
	name := strings.ToLower(strings.TrimSpace(from.Name))
	if typed, rest, hasKind := strings.Cut(name, "/"); hasKind {
		kind, err := kinds.Parse(typed)
		return err == nil && kind == w.Kind() && rest == w.Object().GetName()
	}
	return name == w.Object().GetName()
}

// lacksMember is false while an app has no member at all, as before its chart is installed.
func (p *Plan) lacksMember(from *v1alpha1.FromWorkload) bool {
	return from != nil && from.Name != "" && len(p.members) > 0 &&
		!slices.ContainsFunc(p.members, func(w workload.Workload) bool { return Names(from, w) })
}

// FromWorkload is nil unless the task's pod is a copy of a workload's.
func (d Definition) FromWorkload() *v1alpha1.FromWorkload {
	if d.TaskSpec == nil || d.Job == nil {
		return nil
	}
	return d.Job.FromWorkload
}

// asSeenBy returns an app's release with the images and the changes of the member that a task is copied from.
func (s Source) asSeenBy(app *v1alpha1.Release) *v1alpha1.Release {
	if s.Member == nil {
		return app
	}
	seen := *app
	seen.Spec.Template, seen.Status.PreviousImages = s.Member.Spec.Template, s.Member.Status.PreviousImages
	seen.Status.Changed, seen.Status.PodHash = s.Member.Status.Changed, s.Member.Status.PodHash
	return &seen
}
