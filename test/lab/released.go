package lab

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/bookend-dev/bookend/test/lab/programs"
)

// BuildReleased returns a folder with Bookend's programs as they were at a commit of this repository.
// The folder above it has that commit's source.
func BuildReleased(ctx context.Context, commit string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	source := filepath.Join(cache, "bookend-lab", "released-"+commit)
	if err := os.MkdirAll(source, 0o755); err != nil {
		return "", err
	}
	const script = `git -C "$0" archive -o "$1/source.tar" "$2" && cd "$1" && tar -xf source.tar && ` +
		`make -s build VERSION="$2"`
	build := exec.CommandContext(ctx, "sh", "-c", script, Repo(), source, commit)
	return filepath.Join(source, "bin"), programs.Step("building Bookend at "+commit, build)
}
