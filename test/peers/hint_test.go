package peers

import (
	"fmt"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestHelmsOwnOutputNamesTheCommandForTheMigrationsError(t *testing.T) {
	needHelm(t)
	for program, timeout := range map[string]time.Duration{"helm3": brief, "helm": time.Minute} {
		t.Run(program, func(t *testing.T) {
			s := parallel(t)
			s.Task("migrate", "logTail: 1")
			release, w := newHelm(s, program), web("Deployment")
			h.Equal(t, "the install", release.deploy(w, time.Minute), done)
			s.Puppets.On(s.Name, "migrate", func(c *h.Call) { c.Exit(3, "column exists\n") })
			err := release.upgrade(w.WithTag(2).YAML(), "--wait", fmt.Sprint("--timeout=", timeout))
			h.Contains(t, fmt.Sprint(err), "UPGRADE FAILED", "`bookend logs deployment/web -n "+s.Name+"`")
			s.AwaitState(w, 2, "Failed")
			h.Contains(t, s.Bookend(0, append([]string{"logs", w.Target()}, s.NATSFlags...)...), "column exists")
		})
	}
}
