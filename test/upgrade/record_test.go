package upgrade

import (
	"os"
	"path/filepath"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// recordFixtures saves what the released programs have stored, for the tests of services/internal/released.
func recordFixtures(s *h.Space, dir string) {
	s.T.Helper()
	save := func(name, content string) {
		h.Check(s.T, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}

	s.Bookend(0, append([]string{"replay", "--export", filepath.Join(dir, "export.jsonl")}, s.NATSFlags...)...)
	// An outbox is emptied only some seconds after its events are published.
	s.Kubectl("scale", settled.Target(), "--replicas=2")
	s.Await("a Release with an outbox", func() error {
		releases := s.Releases(settled)
		last := releases[len(releases)-1].Status
		return h.Differ("it has the event", last.Progress.Replicas == 2 && len(last.Outbox) > 0, true)
	})
	s.Watcher.Stop()
	save("releases.yaml", s.Kubectl("get", "releases.bookend.dev", "-o", "yaml"))
	save("workloads.yaml", s.Kubectl("get", "deployments,statefulsets,daemonsets,rollouts", "-o", "yaml"))
	_, err := lab.Run(s.T.Context(), "", "tar", "-C", s.Watcher.Store, "-czf", filepath.Join(dir, "stream.tar.gz"), ".")
	h.Check(s.T, err)
	h.Up(s.T, s.Watcher)

	values, err := os.ReadFile(filepath.Join(releasedBin, "..", "deploy", "helm", "bookend", "values.yaml"))
	h.Check(s.T, err)
	save("values.yaml", string(values))
}
