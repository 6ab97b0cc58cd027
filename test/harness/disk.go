package harness

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/test/lab"
)

// SmallDisk mounts a small file system on a folder, until the end of the test. That takes an isolated suite.
// It returns the function that fills it up, which in turn returns the one that makes room again.
func SmallDisk(t *testing.T, dir string) (fill func() (makeRoom func())) {
	t.Helper()
	run := func(args ...string) error {
		_, err := lab.Run(context.WithoutCancel(t.Context()), "", args...)
		return err
	}
	Check(t, run("mount", "-t", "tmpfs", "-o", "size=16m,mode=777", "tmpfs", dir))
	t.Cleanup(func() { Check(t, run("umount", "--lazy", dir)) })
	return func() func() {
		filler := filepath.Join(dir, "filler")
		Contains(t, fmt.Sprint(os.WriteFile(filler, make([]byte, 32<<20), 0o600)), "no space left")
		return func() { Check(t, os.Remove(filler)) }
	}
}

// RideOutAFullDisk sees a release through a time in which NATS's disk is full. It restarts nothing.
func (s *Space) RideOutAFullDisk(fill func() (makeRoom func())) {
	s.T.Helper()
	s.JobTask("migrate")
	web := Workload{Annotations: Pre("migrate")}
	s.Install(web, "migrate")
	makeRoom := fill()
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Held", "waiting for NATS")
	makeRoom()
	s.Always("migrate", 0)
	Check(s.T, lab.AwaitEvery(s.T.Context(), "the release", time.Second, 3*lab.Patience, func(context.Context) error {
		return Differ("the release", s.Releases(web)[1].Status.Message, "live")
	}))
	Equal(s.T, "runs", s.Runs("migrate"), 2)
}
