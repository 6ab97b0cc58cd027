// Package lab runs a real Kubernetes control plane, and Bookend on it, with no container registry.
// It never reads the user's kubeconfig.
package lab

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/bookend-dev/bookend/test/lab/programs"
)

// These carry what Prepare found into the isolated process, which has no network to find it with.
const (
	envBin    = "LAB_BIN"
	envArgo   = "LAB_ARGO_MODULE"
	envKwok   = "LAB_KWOK_MODULE"
	envInside = "LAB_ISOLATED"
)

// Prepare gets the control plane's programs and these others, builds Bookend, and puts them all on PATH.
func Prepare(ctx context.Context, others ...[]string) error {
	if os.Getenv(envInside) != "" {
		return nil
	}
	if err := programs.Need(ctx, slices.Concat(append(others, programs.ControlPlane)...)...); err != nil {
		return err
	}
	for env, from := range map[string][2]string{
		envArgo: {"kubernetes", "github.com/argoproj/argo-rollouts"}, envKwok: {"kwok", "sigs.k8s.io/kwok"},
	} {
		dir, err := programs.ModuleDir(ctx, from[0], from[1])
		if err != nil {
			return err
		}
		if err := os.Setenv(env, dir); err != nil {
			return err
		}
	}
	root, err := programs.Root()
	if err != nil {
		return err
	}
	build := exec.CommandContext(ctx, "make", "-s", "-C", root, "build", "bin/lab/puppet")
	if err := programs.Step("building Bookend", build); err != nil {
		return err
	}
	bin := filepath.Join(root, "bin")
	if err := os.Setenv(envBin, bin); err != nil {
		return err
	}
	return programs.AddToPath(bin)
}

// Bin returns the path of a program that Prepare built.
func Bin(name ...string) string {
	return filepath.Join(append([]string{os.Getenv(envBin)}, name...)...)
}

// Repo returns a path in the repository.
func Repo(path ...string) string { return Bin(append([]string{".."}, path...)...) }
