package harness

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/test/lab"
)

// Recipe applies one of the examples, as a user would.
func (s *Space) Recipe(name string) {
	s.T.Helper()
	s.Kubectl("apply", "-f", lab.Repo("deploy", "examples", name+".yaml"))
}

// VerifyReplay has the namespace's export alone give every decision again, once this release has succeeded.
func (s *Space) VerifyReplay(w Workload, number int32) {
	s.T.Helper()
	s.AwaitEvents(w, number, subject.ReleaseSucceeded)
	export := filepath.Join(s.T.TempDir(), "export.jsonl")
	s.Bookend(0, append([]string{"replay", "--export", export}, s.NATSFlags...)...)
	verdict := CLI(s.T, 0, "replay", "--verify", "--kubeconfig="+os.DevNull, "--file", export)
	Contains(s.T, verdict, "are as the decisions give them")
	Equal(s.T, "a release was left out: "+verdict, strings.Contains(verdict, "is not there"), false)
}
