// Package preview says what a change would run. It begins the release in memory with the watcher's own rules.
package preview

import (
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Release is what a change would do to one workload or app. `bookend plan -o json` prints it.
type Release struct {
	Namespace string `json:"namespace"`
	// Workload is like deployment/web.
	Workload string `json:"workload"`
	// NoRelease says why none would start.
	NoRelease string           `json:"noRelease,omitempty"`
	Causes    []v1alpha1.Cause `json:"causes,omitempty"`
	Changed   []string         `json:"changed,omitempty"`
	App       string           `json:"app,omitempty"`
	// Tasks are in the order in which they would start.
	Tasks []Task `json:"tasks,omitempty"`
	// Problems would refuse the change, or hold or fail its release.
	Problems []string `json:"problems,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// None is the preview of a workload or an app that would get no release.
func None(key workload.Key, why string) Release {
	return Release{Namespace: key.Namespace, Workload: key.String(), NoRelease: why}
}

// Unmanaged is the preview of a workload that is not managed by Bookend. That is a problem if it asks for tasks.
func Unmanaged(w workload.Workload, why string) Release {
	preview := None(workload.KeyOf(w), why)
	if s := plan.ReadSettings(w.Object().GetAnnotations()); len(s.Lists) > 0 || s.App != "" {
		preview.Problems = []string{"it asks for tasks, and none would run"}
	}
	return preview
}

// OfWorkload takes a view that has the changed workload. It also returns the history as it would then be.
func OfWorkload(v release.View, p *plan.Plan, now time.Time) (Release, release.History) {
	key := workload.KeyOf(v.Workload)
	barred := rollback.Barred(v.History).Last(func(rel *v1alpha1.Release) bool {
		return v.Digest != "" && rollback.IsReleaseOf(rel, workload.Describe(v.Workload.Template()))
	})
	switch {
	case v.Digest == "":
		return None(key, "the object that it takes its template from does not exist"), v.History
	case v.Current():
		preview := withoutRelease(key, p, "its template is unchanged")
		if s := &v.History.Head().Status; s.State != v1alpha1.StateSucceeded {
			preview.Warnings = append(preview.Warnings, fmt.Sprintf("its release is %s: %s", s.State, s.Message))
		}
		return preview, v.History
	case p.Problem != "":
		return withoutRelease(key, p, "the change would be refused"), v.History
	case barred != nil:
		preview := None(key, "the change would be refused")
		preview.Problems = []string{rollback.Refusal(v.History, barred)}
		return preview, v.History
	}
	v.History = withNext(v.History, key, v.Workload.Object().GetUID(), workload.Describe(v.Workload.Template()), now)
	begin(v.History.Head(), lifecycle.Beginning(v, p, lifecycle.Settings{}), now)
	preview := describe(v.History.Head(), p, plan.Own(v.Workload), hasPredecessor(v), now)
	preview.Warnings = append(plan.MisplacedKeys(v.Workload), preview.Warnings...)
	return preview, v.History
}

// hasPredecessor reports whether a workload that has yet to be installed has an earlier revision, or takes one over.
// Argo calls a first revision stable even if it never had a pod, and then takes its steps for the next.
func hasPredecessor(v release.View) bool {
	return v.Orphans || len(v.Revisions) > 0
}

// withoutRelease still reports settings that admission would refuse.
func withoutRelease(key workload.Key, p *plan.Plan, why string) Release {
	preview := None(key, why)
	preview.Warnings = p.Warnings()
	if p.Problem != "" {
		preview.Problems = []string{p.Problem}
	}
	return preview
}

// OfApp takes a view whose members have the histories that OfWorkload returned.
func OfApp(key workload.Key, v app.View, now time.Time) Release {
	v.History = withOwnHead(v.History)
	var moved bool
	for step := v.Next(v.History.Head()); step.Join != nil || step.Start != nil; step = v.Next(v.History.Head()) {
		moved = true
		if step.Start != nil {
			v.History = withNext(v.History, key, v.UID(), step.Start.Template, now)
			begin(v.History.Head(), v.Beginning(step.Start, lifecycle.Settings{}), now)
			break
		}
		decide.Apply(v.History.Head(), &pb.Fact{Kind: &pb.Fact_Join{Join: step.Join}}, now)
		decide.Apply(v.History.Head(), &pb.Fact{Kind: &pb.Fact_Plan{Plan: v.Plan.Plan}}, now)
	}
	if !moved {
		return withoutRelease(key, v.Plan, "no member would start one now")
	}
	head := v.History.Head()
	preview := describe(head, v.Plan, v.Sources(&head.Status), false, now)
	if blocker := head.Status.Blocker; blocker.Reason == decide.WaitMemberAhead {
		preview.Problems = append(preview.Problems, "it would wait for "+blocker.Message)
	}
	return preview
}

// withOwnHead returns a history whose latest release is safe to change.
func withOwnHead(h release.History) release.History {
	if len(h) == 0 {
		return nil
	}
	return append(slices.Clone(h.Earlier()), h.Head().DeepCopy())
}

// withNext returns the history with its latest release superseded, and one more that has not begun.
func withNext(
	h release.History, key workload.Key, owner types.UID, template v1alpha1.Template, now time.Time,
) release.History {
	spec := v1alpha1.ReleaseSpec{
		Workload: v1alpha1.WorkloadRef{Kind: key.Kind, Name: key.Name, UID: owner}, Number: 1, Template: template,
	}
	h = withOwnHead(h)
	if len(h) > 0 {
		decide.Apply(h.Head(), decide.End(decide.EndSuperseded, ""), now)
		spec.Number = h.Head().Spec.Number + 1
	}
	name := decide.ReleaseName(spec.Workload, spec.Number)
	return append(h, &v1alpha1.Release{Spec: spec, ObjectMeta: metav1.ObjectMeta{
		Namespace: key.Namespace, Name: name, UID: types.UID(fmt.Sprint("preview-", name)),
	}})
}

func begin(rel *v1alpha1.Release, b *pb.Begin, now time.Time) {
	decide.Apply(rel, &pb.Fact{Kind: &pb.Fact_Begin{Begin: b}}, now)
}
