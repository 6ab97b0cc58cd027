package lab

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/bookend-dev/bookend/test/lab/programs"
)

// ReleasedSource returns a folder with this repository's source as it was at a commit.
func ReleasedSource(ctx context.Context, commit string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	source := filepath.Join(cache, "bookend-lab", "released-"+commit)
	const script = `mkdir -p "$1" && git -C "$0" archive -o "$1/source.tar" "$2" && cd "$1" && tar -xf source.tar`
	_, err = Run(ctx, "", "sh", "-c", script, Repo(), source, commit)
	return source, err
}

// BuildReleased returns a folder with Bookend's programs as they were at a commit.
// The folder above it has that commit's source.
func BuildReleased(ctx context.Context, commit string) (string, error) {
	source, err := ReleasedSource(ctx, commit)
	if err != nil {
		return "", err
	}
	build := exec.CommandContext(ctx, "make", "-C", source, "-s", "build", "VERSION="+commit)
	return filepath.Join(source, "bin"), programs.Step("building Bookend at "+commit, build)
}
