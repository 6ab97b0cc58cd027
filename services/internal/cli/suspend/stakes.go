package suspend

import (
	"context"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// Stake is a release that is held, has failed or was rolled back. With Bookend off, nothing keeps its template back.
type Stake struct {
	workload.Key
	State, Message string
	Images         []string
}

// AtStake lists them for the whole cluster.
func AtStake(ctx context.Context, c client.Client) (stakes []Stake, _ error) {
	var list v1alpha1.ReleaseList
	if err := c.List(ctx, &list); err != nil && !lookup.Absent(err) {
		return nil, fmt.Errorf("list Releases: %w", err)
	}
	for i := range list.Items {
		rel := &list.Items[i]
		s, stake := &rel.Status, Stake{Key: release.KeyOf(rel), State: string(rel.Status.State), Message: rel.Status.Message}
		stake.Images, _ = decide.Images(rel)
		switch {
		case s.Ended != "":
		case s.State == v1alpha1.StateFailed || s.State == v1alpha1.StateHeld:
			stakes = append(stakes, stake)
		case s.RolledBack.Shown() != "":
			stakes = append(stakes, Stake{Key: stake.Key, State: "RolledBack", Message: s.RolledBack.Message})
		}
	}
	// A template that was held while no watcher decided has no release yet.
	all, err := lookup.List(ctx, c)
	for _, w := range all {
		key := workload.KeyOf(w)
		if hold.AnnotationsOf(w.Object()).Hold != "" &&
			!slices.ContainsFunc(stakes, func(s Stake) bool { return s.Key == key }) {
			stakes = append(stakes, Stake{Key: key, State: string(v1alpha1.StateHeld), Message: "it has no release yet"})
		}
	}
	return stakes, err
}
