package scenario

import (
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestRestartingOrUndoingASiblingShipsNoFailedImage(t *testing.T) {
	for _, verb := range []string{"restart", "undo"} {
		t.Run(verb, func(t *testing.T) {
			s := parallel(t)
			installShop(s, "pre: [migrate]")
			api, web := h.Members(2)[0], h.Members(3)[2]
			s.Deploy(api)
			s.Call("migrate").Exit(0)
			s.AwaitState(h.Shop, 2, "Succeeded")
			s.Deploy(web)
			s.Call("migrate").Exit(1)
			s.AwaitState(web, 2, "Failed")

			// A second migration would pass, as it does on the old image.
			s.Always("migrate", 0)
			s.Kubectl("rollout", verb, api.Target())
			s.AwaitState(api, 3, "Succeeded")
			h.Equal(t, "admitted", s.AwaitState(web, 2, "Failed").Status.Admitted, false)
			s.AwaitHeld(web, 3)
			h.Equal(t, "migrations", s.Runs("migrate"), 3)
		})
	}
}

func TestRollingAnAppBackAfterItsMigrationFailedRunsNoMigration(t *testing.T) {
	s := parallel(t)
	installShop(s, "pre: [migrate]")
	s.DeployAll(h.Members(2))
	awaitAll(s, h.Members(2), 2, "Held", "pre task migrate")
	s.Call("migrate").Exit(1)
	awaitAll(s, h.Members(2), 2, "Failed")

	s.DeployAll(h.Members(1))
	awaitAll(s, h.Members(1), 3, "Succeeded")
	// The app's next release has yet to begin, because the apply has not settled.
	h.Contains(t, s.Bookend(0, "wait", "app/shop"), "#3 Succeeded")
	h.Equal(t, "migrations", s.Runs("migrate"), 2)
}
