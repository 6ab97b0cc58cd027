// Package peers tests what real deploy tools hear of a release. Argo CD and Flux's controllers take long to build, so
// they run only with -gitops, as in `make peers`.
package peers

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

var (
	gitOps   = flag.Bool("gitops", false, "also run Argo CD and Flux's controller")
	realNode = flag.Bool("real-node", false, "run the pods, which takes root")
	outage   = flag.Duration("outage", 2*brief, "how long every watcher is stopped for")

	world *h.World
)

func TestMain(m *testing.M) {
	flag.Parse()
	suite := h.Suite{Node: lab.Sim, Programs: []string{"nats-server"}, Setup: setUp}
	if *gitOps {
		suite.Programs = slices.Concat(suite.Programs, programs.ArgoCD, programs.Flux)
	}
	if *realNode {
		suite.Node, suite.NeedsRoot, suite.Programs = lab.Real, "real pods", append(suite.Programs, "helm3")
	}
	h.Main(m, &world, suite)
}

func setUp(ctx context.Context, w *h.World) error {
	if err := h.StartAll(ctx, w); err != nil || !*gitOps {
		return err
	}
	return errors.Join(w.StartArgoCD(ctx), w.StartFlux(ctx))
}

// needGitOps leaves a test out of a run that has neither Argo CD nor Flux's controller.
func needGitOps(t *testing.T) {
	t.Helper()
	if !*gitOps {
		fmt.Printf("LEFT OUT: %s: it runs in `make peers`\n", t.Name())
		t.SkipNow()
	}
}

// parallel returns a namespace that has the tasks migrate and smoke. They pass until the test says otherwise.
func parallel(t *testing.T) *h.Space {
	t.Helper()
	t.Parallel()
	s := world.Space(t)
	for _, task := range []string{"migrate", "smoke"} {
		s.Task(task)
		s.Always(task, 0)
	}
	return s
}

// web has both tasks, and these other annotations as keys and values in turn.
func web(kind string, annotations ...string) h.Workload {
	w := h.Workload{Kind: kind, Annotations: map[string]string{"pre": "migrate", "post": "smoke"}}
	for pair := range slices.Chunk(annotations, 2) {
		w.Annotations[pair[0]] = pair[1]
	}
	return w
}
