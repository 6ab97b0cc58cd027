package harness

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Releases returns the workload's Releases by number.
func (s *Space) Releases(w Workload) []v1alpha1.Release {
	s.T.Helper()
	var list v1alpha1.ReleaseList
	s.List(&list, client.MatchingFields{"spec.workload.kind": w.kind(), "spec.workload.name": w.name()})
	slices.SortFunc(list.Items, func(a, b v1alpha1.Release) int { return cmp.Compare(a.Spec.Number, b.Spec.Number) })
	return list.Items
}

// AwaitRelease returns the workload's release with this number, once it passes the check.
func (s *Space) AwaitRelease(w Workload, number int32, check func(*v1alpha1.ReleaseStatus) error) *v1alpha1.Release {
	s.T.Helper()
	var found *v1alpha1.Release
	s.Await(fmt.Sprintf("release %d of %.40s", number, w.Target()), func() error {
		for _, rel := range s.Releases(w) {
			if rel.Spec.Number == number {
				found = &rel
				if err := check(&rel.Status); err != nil {
					return fmt.Errorf("%w (%s: %s)", err, rel.Status.State, rel.Status.Message)
				}
				return nil
			}
		}
		return errors.New("there is none")
	})
	return found
}

// AwaitState returns the release once it is in this state, and its message has each part.
func (s *Space) AwaitState(w Workload, number int32, state v1alpha1.State, parts ...string) *v1alpha1.Release {
	s.T.Helper()
	return s.AwaitRelease(w, number, func(status *v1alpha1.ReleaseStatus) error {
		return errors.Join(Differ("state", status.State, state), Lacks(status.Message, parts...))
	})
}

// TaskOf returns a task of the release, in the first phase that has it.
func TaskOf(rel *v1alpha1.Release, name string) v1alpha1.TaskStatus {
	return rel.Status.Tasks[slices.IndexFunc(rel.Status.Tasks, func(t v1alpha1.TaskStatus) bool { return t.Name == name })]
}

// Field returns a JSONPath of the workload.
func (s *Space) Field(w Workload, path string) string {
	s.T.Helper()
	return s.Kubectl("get", w.Target(), "-o", "jsonpath={"+path+"}")
}

// AwaitField returns once a JSONPath of the workload has this value.
func (s *Space) AwaitField(w Workload, path, want string) {
	s.T.Helper()
	s.Await(path, func() error { return Differ(path, s.Field(w, path), want) })
}

// StatusPath is the JSONPath of the annotation bookend.dev/status.
const StatusPath = `.metadata.annotations.bookend\.dev/status`

// RolledBackPath is the JSONPath of the annotation bookend.dev/rolled-back.
const RolledBackPath = `.metadata.annotations.bookend\.dev/rolled-back`

// TrueGenerationPath is the JSONPath of the controller's own observedGeneration, while Bookend hides that.
const TrueGenerationPath = `.status.conditions[?(@.type=="bookend.dev/ObservedGeneration")].message`
