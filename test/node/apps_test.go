package node

import (
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestTheOtherMembersStayHeldWhenThatOfAFailedMigrationLeavesTheHold(t *testing.T) {
	web, front := h.Workload{Labels: "chart: shop"}, h.Workload{Name: "front", Labels: "chart: shop", Tag: 5}
	failUpgrade := func(t *testing.T) *h.Space {
		t.Helper()
		s := parallel(t)
		s.Apply(h.TaskManifest("migrate", copyOf(s, "web", "")))
		s.App("selector: {matchLabels: {chart: shop}}", "pre: [migrate]")
		s.DeployAll([]h.Workload{front, web})
		s.Call("migrate").Exit(0)
		s.AwaitState(h.Shop, 1, "Succeeded")
		s.DeployAll([]h.Workload{front.WithTag(6), web.WithTag(2)})
		s.Call("migrate").Exit(1)
		s.AwaitState(front, 2, "Failed")
		s.AwaitState(web, 2, "Failed")
		return s
	}
	t.Run("by an unhold", func(t *testing.T) {
		s := failUpgrade(t)
		s.Bookend(0, "unhold", web.Target())
		s.Kubectl("rollout", "restart", front.Target())
		again := s.Call("migrate")
		s.AwaitState(front, 3, "Held", "pre task migrate")
		again.Exit(0)
		h.Equal(t, "warnings", len(s.AwaitState(h.Shop, 3, "Succeeded").Status.Warnings), 0)
	})
	t.Run("by an undo", func(t *testing.T) {
		s := failUpgrade(t)
		s.Kubectl("rollout", "undo", web.Target())
		s.AwaitState(web, 3, "Succeeded")
		s.Bookend(0, "retry", "app/shop")
		const stranded = "task migrate did not pass for its last one and deployment/front must not get ahead"
		s.AwaitState(front, 2, "Held", stranded)
		s.Kubectl("delete", front.Target(), "--cascade=foreground")
		s.Deploy(front.WithTag(6))
		s.AwaitState(front, 1, "Held", stranded)
		s.Bookend(0, "unhold", front.Target())
		h.Contains(t, s.AwaitState(front, 1, "Succeeded").Status.Message, "passed over")
		s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
	})
}
