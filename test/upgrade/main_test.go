// Package upgrade replaces the released programs with today's while releases are under way.
package upgrade

import (
	"context"
	"flag"
	"os"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

var (
	from   = flag.String("from", "a4a51d6", "the released commit")
	record = flag.String("record", "", "write what the released programs stored to this folder")

	world *h.World
	// releasedBin is the folder of the released programs.
	releasedBin string
)

func TestMain(m *testing.M) {
	h.Main(m, &world, h.Suite{Node: lab.Sim, Setup: func(ctx context.Context, w *h.World) (err error) {
		if releasedBin, err = lab.BuildReleased(ctx, *from); err != nil {
			return err
		}
		return w.InstallArgo(ctx)
	}})
}

// useReleased puts the released programs first on PATH, and returns a function that takes them off again.
func useReleased(t *testing.T) (useCurrent func()) {
	t.Helper()
	path := os.Getenv("PATH")
	t.Setenv("PATH", releasedBin+string(os.PathListSeparator)+path)
	return func() { t.Setenv("PATH", path) }
}

// releasedCommits lists every release, by the folders of what they left behind.
func releasedCommits(t *testing.T) []string {
	t.Helper()
	folders, err := os.ReadDir(lab.Repo("testdata"))
	h.Check(t, err)
	var commits []string
	for _, folder := range folders {
		commits = append(commits, folder.Name())
	}
	return commits
}
