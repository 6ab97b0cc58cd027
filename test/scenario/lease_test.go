package scenario

import (
	"bytes"
	"errors"
	"os"
	"syscall"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestALeaderOutlastsAnAPIServerThatIsSlowerThanItsLease(t *testing.T) {
	h.Reconfigure(t, world.Watcher, "--leader-elect=true", "--lease-duration=2s")
	s := world.Space(t)
	web := h.Workload{}
	s.Install(web)

	world.APIServer.Signal(syscall.SIGSTOP)
	defer world.APIServer.Signal(syscall.SIGCONT)
	s.Await("three late renewals", func() error {
		log, err := os.ReadFile(world.Watcher.Log)
		return errors.Join(err, h.Differ("there are three", bytes.Count(log, []byte("the lease is not renewed")) >= 3, true))
	})
	world.APIServer.Signal(syscall.SIGCONT)
	// Nothing here restarts a watcher that has ended.
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Succeeded")
}
