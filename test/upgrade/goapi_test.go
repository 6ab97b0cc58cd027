package upgrade

import (
	"os/exec"
	"path/filepath"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestAGoProgramWrittenAgainstAnyReleaseStillCompiles(t *testing.T) {
	h.Need(t, "apidiff")
	const module = "github.com/bookend-dev/bookend"
	apidiff := func(dir string, args ...string) string {
		cmd := exec.CommandContext(t.Context(), "apidiff", args...)
		cmd.Dir = dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("apidiff %v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	for _, commit := range releasedCommits(t) {
		source, err := lab.ReleasedSource(t.Context(), commit)
		h.Check(t, err)
		for _, name := range []string{"api/crds", "api/v1alpha1", "bookend/v1", "event", "subject", "subscriber"} {
			pkg, released := module+"/proto/"+name, filepath.Join(t.TempDir(), "api")
			apidiff(source, "-w", released, pkg)
			h.Equal(t, "breaks in "+name+" since "+commit, apidiff(lab.Repo(), "-incompatible", released, pkg), "")
		}
	}
}
