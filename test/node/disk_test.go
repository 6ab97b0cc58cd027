package node

import (
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestTheEmbeddedNATSRecoversFromAFullDisk(t *testing.T) {
	dir, listen := t.TempDir(), "127.0.0.1:"+lab.FreePort()
	fill := h.SmallDisk(t, dir)
	h.Reconfigure(t, world.Watcher, "--nats-url=", "--nats-listen="+listen, "--data-dir="+dir)
	h.Reconfigure(t, world.Runner, "--nats-url=nats://"+listen)
	world.Space(t).RideOutAFullDisk(fill)
}
