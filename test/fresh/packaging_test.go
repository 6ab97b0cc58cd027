package fresh

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// useOnly runs a release with the programs in dir, from a folder outside the repository.
func useOnly(t *testing.T, dir, version string) {
	t.Helper()
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Chdir(t.TempDir())
	for _, name := range []string{"bookend", "bookend-watcher", "bookend-runner"} {
		out, err := lab.Run(t.Context(), "", filepath.Join(dir, name), "--version")
		h.Check(t, err)
		h.Contains(t, out, name+" version ", version)
	}
	start(t)
	s := world.Space(t)
	s.AwaitAdmission()
	s.Task("migrate")
	s.Release(h.Workload{Annotations: h.Pre("migrate")}, 1)
	s.Bookend(0, "wait", "deployment/web")
}

func run(t *testing.T, args ...string) string {
	t.Helper()
	out, err := lab.Run(t.Context(), "", args...)
	h.Check(t, err)
	return strings.TrimSpace(out)
}

func TestTheProgramsOfMakeDistRunARelease(t *testing.T) {
	h.Need(t, "helm")
	dist, unpacked, platform := t.TempDir(), t.TempDir(), runtime.GOOS+"_"+runtime.GOARCH
	run(t, "make", "-C", lab.Repo(), "dist", "VERSION=v1.2.3", "DIST="+dist, "PLATFORMS="+platform)
	h.Contains(t, run(t, "sh", "-c", `cd "$0" && shasum -a 256 -c checksums.txt`, dist),
		"bookend-1.2.3.tgz: OK", ".tar.gz: OK")
	h.Contains(t, run(t, "helm", "template", filepath.Join(dist, "bookend-1.2.3.tgz")), `image: "bookend:v1.2.3"`)
	run(t, "tar", "-C", unpacked, "-xzf", filepath.Join(dist, "bookend_v1.2.3_"+platform+".tar.gz"))
	useOnly(t, unpacked, "v1.2.3")
}

// It installs the last commit, not the work tree.
func TestTheProgramsOfGoInstallRunARelease(t *testing.T) {
	const module = "github.com/bookend-dev/bookend"
	commit, bin := run(t, "git", "-C", lab.Repo(), "rev-parse", "HEAD"), t.TempDir()
	for name, value := range map[string]string{
		"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "url.file://" + lab.Repo() + ".insteadOf",
		"GIT_CONFIG_VALUE_0": "https://" + module,
		"GOPRIVATE":          module, "GOBIN": bin, "CGO_ENABLED": "0", "GIT_ALLOW_PROTOCOL": "file",
	} {
		t.Setenv(name, value)
	}
	t.Chdir(t.TempDir())
	run(t, "go", "install", module+"/services/...@"+commit)
	useOnly(t, bin, commit[:12])
}
