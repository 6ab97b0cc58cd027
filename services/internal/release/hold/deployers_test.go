package hold_test

import (
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestEveryoneWhoseChangeIsStillHeldIsADeployer(t *testing.T) {
	free, held := hold.Annotations{Deployers: "ana\nbo"}, hold.Annotations{Deployers: "ana\nbo", Hold: "digest"}
	rt.Equal(t, "after a pass", free.DeployersAfter("cy", false), "cy")
	rt.Equal(t, "during a hold", held.DeployersAfter("cy", false), "ana\nbo\ncy")
	rt.Equal(t, "the same person again", held.DeployersAfter("ana", false), "bo\nana")
	rt.Equal(t, "the watcher", free.DeployersAfter("watcher", true), "ana\nbo\nwatcher")
	rt.Equal(t, "a name cannot add another", free.DeployersAfter("cy\nana", false), "cy ana")
}
