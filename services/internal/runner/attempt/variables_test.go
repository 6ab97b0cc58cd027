package attempt

import (
	"maps"
	"slices"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/param"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAdmissionKnowsEveryVariableThatATaskGets(t *testing.T) {
	rt.Equal(t, "names", slices.Sorted(maps.Keys((&Attempt{}).ByName())),
		slices.Sorted(slices.Values(param.ReleaseVariables)))
}
