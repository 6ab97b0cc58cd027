package release_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAWorkloadWaitsForItsPredecessorsAttempt(t *testing.T) {
	for name, c := range map[string]struct {
		deleted *rt.Workload
		want    string
	}{
		"running":      {upgrade("pre=migrate").Runs("migrate"), "task migrate of release web-2 to end"},
		"cancelled":    {upgrade("pre=scan").Runs("scan"), ""},
		"non-blocking": {upgrade("pre=migrate:non-blocking").Runs("migrate"), ""},
		"ended":        {upgrade("pre=migrate").Fail("migrate"), ""},
	} {
		histories := map[types.UID]release.History{
			"deleted": c.deleted.End(decide.EndDeleted).History,
			"new":     rt.Deployment("pre=smoke").Deploy(1).History,
		}
		v := release.View{Predecessors: release.PredecessorsOf("new", histories)}
		rt.Equal(t, name, v.Blocker().GetMessage(), c.want)
	}
}

func TestAWorkloadSharesTheHoldOfItsReferent(t *testing.T) {
	const empty = "{spec: {replicas: 0}}"
	for name, c := range map[string]struct {
		referent *rt.Workload
		want     string
	}{
		"held":                {upgrade("pre=migrate"), "ReferentHeld"},
		"held with no pods":   {upgrade("pre=migrate").Edit(empty), ""},
		"failed":              {upgrade("pre=migrate").Fail("migrate"), decide.ReasonReferentFailed},
		"failed with no pods": {upgrade("pre=migrate").Fail("migrate").Edit(empty), decide.ReasonReferentFailed},
		"failed, then mended": {upgrade("pre=migrate").Fail("migrate").Image(3), ""},
		"passed":              {upgrade(), ""},
	} {
		rt.Equal(t, name, release.View{Referent: new(c.referent.View())}.Blocker().GetReason(), c.want)
	}
}
