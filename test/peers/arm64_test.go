package peers

import (
	"context"
	"path/filepath"
	"slices"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

func TestTheProgramsForArm64RunAReleaseUnderAnEmulator(t *testing.T) {
	const emulator = "qemu-aarch64-static"
	needGitOps(t)
	h.Need(t, emulator)
	dir := t.TempDir()
	build := programs.Go(t.Context(), lab.Repo(), "build", "-o", dir, "./services/...")
	build.Env = append(build.Env, "GOARCH=arm64")
	h.Check(t, programs.Step("building Bookend for arm64", build))
	for _, service := range []*lab.Service{world.Watcher, world.Runner} {
		usual := service.Args
		restart := func(args []string) {
			service.Stop()
			service.Args = args
			h.Check(t, service.Up(context.WithoutCancel(t.Context())))
		}
		t.Cleanup(func() { restart(usual) })
		restart(slices.Concat([]string{emulator, filepath.Join(dir, usual[0])}, usual[1:]))
	}
	s := world.Space(t)
	s.AwaitAdmission()
	s.Task("migrate")
	w := h.Workload{Annotations: h.Pre("migrate")}
	s.Release(w, 1)
	out, err := lab.Run(t.Context(), "", emulator, filepath.Join(dir, "bookend"), "wait", w.Target(), "-n", s.Name)
	h.Check(t, err)
	h.Contains(t, out, "#1 Succeeded")
}
