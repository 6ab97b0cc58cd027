package scenario

import (
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestEachJobGetsItsTTLThoughTheWatcherIsKilledBeforeItSetsOne(t *testing.T) {
	s := world.Space(t)
	const job = "job: {fromWorkload: {}, command: [check], ttlSecondsAfterFinished: 3600}"
	s.Apply(h.TaskManifest("migrate", job), h.TaskManifest("smoke", job))
	var stalled atomic.Bool
	kubeconfig := world.Proxy(t, func(r *http.Request) {
		isTTL := r.Method == http.MethodPatch && strings.Contains(r.URL.Path, s.Name+"/jobs/")
		if isTTL && stalled.CompareAndSwap(false, true) {
			// Until the body is read, the server does not notice that its client has gone.
			_, _ = io.Copy(io.Discard, r.Body)
			<-r.Context().Done()
		}
	})
	h.Reconfigure(t, world.Watcher, "--kubeconfig="+kubeconfig)

	s.Deploy(h.Workload{Annotations: map[string]string{"pre": "migrate", "post": "smoke"}})
	s.Await("the first write of a TTL", func() error { return h.Differ("it came", stalled.Load(), true) })
	h.Kill(t, world.Watcher)
	h.Up(t, world.Watcher)
	s.Await("both TTLs", func() error {
		return h.Differ("TTLs", s.Kubectl("get", "jobs", "-o", "jsonpath={.items[*].spec.ttlSecondsAfterFinished}"),
			"3600 3600")
	})
}
