package upgrade

import (
	"fmt"
	"strings"

	h "github.com/bookend-dev/bookend/test/harness"
)

// firstRelease edited no annotation after a rollback, and barred no template.
const firstRelease = "0a43ad9"

func applyClientSide(s *h.Space, w h.Workload) error {
	_, err := s.TryKubectl(w.YAML(), "apply", "-f", "-")
	return err
}

// rollBack leaves a workload whose annotations the released watcher has edited.
func rollBack(s *h.Space) {
	s.T.Helper()
	if *from == firstRelease {
		return
	}
	s.Task("check")
	for tag, exitCode := range []int{0, 1} {
		h.Check(s.T, applyClientSide(s, reverted.WithTag(tag+1)))
		s.Call("check").Exit(exitCode)
		s.AwaitState(reverted, int32(1+2*exitCode), "Succeeded") //nolint:gosec // It is 1 or 3.
	}
}

func checkRollbackIsCleanAndStays(s *h.Space) {
	s.T.Helper()
	if *from == firstRelease {
		return
	}
	s.AwaitField(
		reverted,
		`.metadata.annotations.bookend\.dev/post}{.metadata.annotations.bookend\.dev/rollback`,
		"checktrue",
	)
	lastApplied := s.Field(reverted, `.metadata.annotations.kubectl\.kubernetes\.io/last-applied-configuration`)
	h.Equal(s.T, "an edit is left in "+lastApplied, strings.Contains(lastApplied, "rolled-back"), false)
	h.Contains(s.T, fmt.Sprint(applyClientSide(s, reverted.WithTag(2))), "was rolled back")
	h.Check(s.T, applyClientSide(s, reverted.WithTag(1)))
	s.Bookend(0, "wait", reverted.Target())
}
