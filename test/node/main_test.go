// Package node tests Bookend with pods that really run. Tests that stop a service are not parallel.
package node

import (
	"context"
	"errors"
	"flag"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

var (
	gitOps = flag.Bool("gitops", false, "also deploy charts with Argo CD")
	rounds = flag.Int("rounds", 1, "how often each tool upgrades a chart whose Task changes")

	world *h.World
)

func TestMain(m *testing.M) {
	flag.Parse()
	suite := h.Suite{Node: lab.Real, NeedsRoot: "real pods", Programs: []string{"helm3"}, Setup: h.StartAll}
	if *gitOps {
		suite.Programs = programs.ArgoCD
		suite.Setup = func(ctx context.Context, w *h.World) error {
			return errors.Join(h.StartAll(ctx, w), w.StartArgoCD(ctx))
		}
	}
	h.Main(m, &world, suite)
}

func parallel(t *testing.T) *h.Space {
	t.Helper()
	t.Parallel()
	return world.Space(t)
}

func jobs(s *h.Space) int {
	s.T.Helper()
	var list batchv1.JobList
	s.List(&list)
	return len(list.Items)
}
