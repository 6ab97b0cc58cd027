// Package node tests Bookend with pods that really run. Tests that stop a service are not parallel.
package node

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

var world *h.World

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{Node: lab.Real, NeedsRoot: "real pods", Setup: h.StartAll})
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
