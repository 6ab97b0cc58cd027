package lockdown

import (
	"flag"
	"fmt"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

var fullDisk = flag.Bool("full-disk", false, "install the chart on a volume that fills up; run that test alone")

// The kubelet restarts NATS only after its probe has failed a few times, so this takes minutes.
func TestTheChartsNATSRecoversFromAFullDisk(t *testing.T) {
	if !*fullDisk {
		fmt.Printf("LEFT OUT: %s: it runs in `make peers`\n", t.Name())
		t.SkipNow()
	}
	h.Check(t, world.Helm(t.Context(), "install"))
	chart := world.ChartSpace(t)
	volume := chart.Kubectl("get", "persistentvolumeclaims", "-o", "jsonpath={.items[0].spec.volumeName}")
	fill := h.SmallDisk(t, chart.Kubectl("get", "persistentvolume", volume, "-o", "jsonpath={.spec.hostPath.path}"))
	// Only a new pod sees the small disk.
	chart.Kubectl("rollout", "restart", "statefulset/bookend-nats")
	chart.Kubectl("rollout", "status", "statefulset/bookend-nats")
	s := world.Space(t)
	s.AwaitAdmission()
	s.RideOutAFullDisk(fill)
}
