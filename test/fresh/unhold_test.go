package fresh

import (
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestUnholdAllSaysWhatItLetsThroughAndLeavesNothingForAnUndo(t *testing.T) {
	start(t)
	s := world.Space(t)
	s.AwaitAdmission()
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Deploy(web.WithTag(2))
	s.Call("migrate").Exit(1)
	s.AwaitField(web, h.StatusPath, "Failed")
	h.Contains(t, h.CLI(t, 0, "unhold", "--all", "--dry-run"), s.Name, lab.Busybox(2), "pre task migrate failed")
	h.Contains(t, h.CLI(t, 2, "unhold", "--all", "--unless-held"), s.Name, "nothing was done")
	s.AwaitHeld(web, 2)

	h.Contains(t, h.CLI(t, 0, "unhold", "--all"), "lets these through", s.Name)
	h.Contains(t, s.Bookend(2, "doctor"), "Bookend is suspended")
	s.AwaitReady(web, 2, 1)
	for _, tag := range []int{1, 2} {
		s.Kubectl("rollout", "undo", web.Target())
		s.AwaitReady(web, tag, 1)
		h.Equal(t, "the status after an undo", s.Field(web, h.StatusPath), "")
	}
}
