package peers

import (
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestUnderDoneAfterPostAToolWaitsForTheAppsPostTasksAndFailsWithThem(t *testing.T) {
	for name, tool := range tools {
		t.Run(name, func(t *testing.T) {
			tool.needs(t)
			s := parallel(t)
			s.App("post: [smoke]")
			deploy, w := tool.setUp(s), h.Workload{Annotations: map[string]string{"app": "shop", "done-after": "post"}}
			h.Equal(t, "the install", deploy(w, lab.Patience), done)
			s.Manual("smoke")
			w.Tag = 2
			h.Equal(t, "at first", deploy(w, brief), waits)
			call := s.Call("smoke")
			h.Equal(t, "during the app's post task", deploy(w, brief), waits)
			call.Exit(1)
			s.AwaitField(w, h.StatusPath, "Failed")
			want := documented(t, tool.row, "Deployment")[2]
			timeout := map[bool]time.Duration{true: brief, false: lab.Patience}[want == waits]
			h.Equal(t, "after its failure", deploy(w, timeout), want)
			s.Bookend(0, "retry", "app/shop")
			s.Call("smoke").Exit(0)
			s.AwaitField(w, h.StatusPath, "Succeeded")
			h.Equal(t, "after a retry", deploy(w, lab.Patience), done)
		})
	}
}
