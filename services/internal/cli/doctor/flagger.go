package doctor

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// underFlagger says what the workload's tasks do wrong if Flagger has a part in it, or nothing. Flagger tries a new
// template in the workload itself, then copies it to NAME-primary and scales the workload to zero.
func underFlagger(w workload.Workload, neighbours []workload.Workload) string {
	lists := plan.ReadSettings(w.Object().GetAnnotations()).Lists
	hasPostTasks := slices.ContainsFunc(lists, func(l plan.List) bool { return l.Phase == v1alpha1.PhasePost })
	switch {
	case isPrimary(w) && len(lists) > 0:
		return "it is Flagger's copy, so a task that the original lists too runs twice unless its `when` leaves one out"
	case hasPostTasks && slices.ContainsFunc(neighbours, func(other workload.Workload) bool {
		return isPrimary(other) && other.Object().GetName() == w.Object().GetName()+"-primary"
	}):
		return "Flagger serves from its copy, so its post tasks run while the old version still serves"
	}
	return ""
}

func isPrimary(w workload.Workload) bool {
	owner := metav1.GetControllerOfNoCopy(w.Object())
	return owner != nil && strings.HasPrefix(owner.APIVersion, "flagger.app/")
}
