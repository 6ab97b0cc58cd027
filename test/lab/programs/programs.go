// Package programs finds what the lab runs: on PATH, else from conda-forge if micromamba is there, else from a pinned
// Go module. What it installs is kept in the user's cache folder.
package programs

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"time"
)

// Root returns the repository's folder.
func Root() (string, error) {
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.work")); err == nil {
			return dir, nil
		}
	}
	return "", fmt.Errorf("run this inside Bookend's repository")
}

// Need makes sure that each program is on this process's PATH.
func Need(ctx context.Context, names ...string) error {
	for _, name := range names {
		if onPath(ctx, name) {
			continue
		}
		dir, err := install(ctx, name)
		if err != nil {
			return fmt.Errorf("get %s: %w", name, err)
		}
		if err := AddToPath(dir); err != nil {
			return err
		}
	}
	return nil
}

// AddToPath puts a folder first on this process's PATH.
func AddToPath(dir string) error {
	return os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// tooOld matches what a program prints as its version when the lab cannot use it.
var tooOld = map[string]*regexp.Regexp{
	// The API server refuses streaming lists on it, and kwok then sees changes a minute late.
	"etcd":        regexp.MustCompile(`etcd Version: 3\.[0-4]\.`),
	"nats-server": regexp.MustCompile(`v2\.(\d|10)\.`),
}

func onPath(ctx context.Context, name string) bool {
	path, err := exec.LookPath(name)
	if err != nil || tooOld[name] == nil {
		return err == nil
	}
	version, err := exec.CommandContext(ctx, path, "--version").Output()
	return err == nil && !tooOld[name].Match(version)
}

// install returns a folder that holds the program and nothing else, so that it hides nothing else on PATH.
func install(ctx context.Context, name string) (string, error) {
	from := catalog[name]
	root, err := Root()
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "bookend-lab")
	module := root
	if from.module != "" {
		module = filepath.Join(root, "test", "tools", from.module)
	}
	pin := []byte(from.conda)
	if from.pkg != "" {
		pins, err := os.ReadFile(filepath.Join(module, "go.mod"))
		if err != nil {
			return "", err
		}
		pin = append(pin, pins...)
	}
	dir := filepath.Join(cache, fmt.Sprintf("%s-%.6x", name, sha256.Sum256(pin)))
	target := filepath.Join(dir, name)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	// Two suites may want the same package at once. Closing the file unlocks it.
	lock, err := os.Create(filepath.Join(cache, cmp.Or(from.conda, name)+".lock"))
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX); err != nil {
		return "", err
	}
	if _, err := os.Stat(target); err == nil {
		return dir, nil
	}

	_, noMamba := exec.LookPath("micromamba")
	switch {
	case from.conda != "" && noMamba == nil:
		err := fromConda(ctx, from, filepath.Join(cache, "conda", from.conda), target)
		if err == nil || from.pkg == "" {
			return dir, err
		}
		fmt.Fprintf(os.Stderr, "lab: %v\n", err)
		fallthrough
	case from.pkg != "":
		args := []string{"build", "-ldflags", "-s -w " + kubeLink, "-o", target}
		if from.unoptimized {
			args = append(args, "-gcflags=all=-N -l")
		}
		build := Go(ctx, module, append(args, from.pkg)...)
		return dir, Step("building "+name+" from source, once", build)
	case from.conda != "":
		return "", fmt.Errorf("put it on PATH, or install micromamba to have conda-forge's %s", from.conda)
	}
	return "", fmt.Errorf("put it on PATH; on Debian it is in the package %s", from.debian)
}

func fromConda(ctx context.Context, from source, prefix, target string) error {
	pkg, pattern := from.conda, filepath.Join(prefix, cmp.Or(from.path, "bin/"+filepath.Base(target)))
	if installed, _ := filepath.Glob(pattern); len(installed) == 0 {
		create := exec.CommandContext(ctx, "micromamba", "create", "-y", "-q", "-p", prefix, "--override-channels",
			"-c", "conda-forge", pkg)
		if err := Step("installing "+pkg+" from conda-forge, once", create); err != nil {
			return err
		}
	}
	installed, _ := filepath.Glob(pattern)
	if len(installed) == 0 {
		return fmt.Errorf("%s has no file %s", pkg, pattern)
	}
	return os.Symlink(installed[0], target)
}

// Go returns a go command that sees one module alone, and builds static programs.
func Go(ctx context.Context, module string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env = module, append(os.Environ(), "GOWORK=off", "CGO_ENABLED=0")
	return cmd
}

// Step runs a command that may take minutes, and shows that it is alive.
func Step(what string, cmd *exec.Cmd) error {
	fmt.Fprintf(os.Stderr, "lab: %s\n", what)
	start, done := time.Now(), make(chan struct{})
	defer close(done)
	go func() {
		for tick := time.Tick(20 * time.Second); ; {
			select {
			case <-done:
				return
			case <-tick:
				fmt.Fprintf(os.Stderr, "lab: still %s (%s)\n", what, time.Since(start).Round(time.Second))
			}
		}
	}()
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", what, err, out[max(0, len(out)-2000):])
	}
	return nil
}

// ModuleDir returns where the source of a dependency of one of the tool modules is.
func ModuleDir(ctx context.Context, module, dependency string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(root, "test", "tools", module)
	if out, err := Go(ctx, dir, "mod", "download", dependency).CombinedOutput(); err != nil {
		return "", fmt.Errorf("download %s: %w\n%s", dependency, err, out)
	}
	out, err := Go(ctx, dir, "list", "-m", "-f", "{{.Dir}}", dependency).Output()
	return strings.TrimSpace(string(out)), err
}
