package doctor

import (
	"testing"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestTasksThatFlaggerMisleadsAreWarnedOf(t *testing.T) {
	const owned = "{metadata: {ownerReferences: [{apiVersion: flagger.app/v1beta1, kind: Canary, controller: true}]}}"
	primary := func(settings ...string) workload.Workload {
		return rt.New("Deployment", "web-primary", settings...).Edit(owned).Around.Workload
	}
	copies, namesake := []workload.Workload{primary()}, rt.New("Deployment", "web-primary").Around.Workload
	tested, migrated := rt.Deployment("post=smoke").Around.Workload, rt.Deployment("pre=migrate").Around.Workload
	rt.Contains(t, "post tasks", underFlagger(tested, copies), "the old version still serves")
	rt.Contains(t, "the copy", underFlagger(primary("pre=migrate"), nil), "runs twice")
	rt.Equal(t, "what works",
		underFlagger(migrated, copies)+underFlagger(primary(), nil)+underFlagger(tested, []workload.Workload{namesake}), "")
}
