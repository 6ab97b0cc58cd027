package release

import (
	"cmp"
	"math"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// ComparePhases sorts phases in the order in which a release comes to them.
func ComparePhases(a, b v1alpha1.Phase) int { return cmp.Compare(rank(a), rank(b)) }

func rank(phase v1alpha1.Phase) int64 {
	if step, isPause := phase.Step(); isPause {
		return int64(step)
	}
	if phase.Holds() {
		return int64(slices.Index([]v1alpha1.Phase{v1alpha1.PhasePre, v1alpha1.PhaseMid}, phase)) - 2
	}
	return math.MaxInt32 + int64(slices.Index([]v1alpha1.Phase{
		v1alpha1.PhasePrePromotion, v1alpha1.PhasePost, v1alpha1.PhasePromotion, v1alpha1.PhaseOnFailure,
		v1alpha1.PhaseManual,
	}, phase))
}
