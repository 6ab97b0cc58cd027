package bench

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync"

	"k8s.io/client-go/rest"

	"github.com/bookend-dev/bookend/test/lab"
)

// profile saves CPU profiles of the next seconds. Profiling costs time itself.
func (s *site) profile(ctx context.Context, seconds int) (wait func()) {
	var saving sync.WaitGroup
	if s.watcher == nil {
		return saving.Wait
	}
	apiServer, err := rest.HTTPClientFor(s.REST)
	if err != nil {
		progress("  no profiles: %v", err)
		return saving.Wait
	}
	path := "/debug/pprof/profile?seconds=" + strconv.Itoa(seconds)
	saving.Go(func() { saveProfile(ctx, "kube-apiserver", apiServer, s.REST.Host+path) })
	saving.Go(func() { saveProfile(ctx, "watcher", http.DefaultClient, s.watcher.Status+path) })
	saving.Go(func() { saveProfile(ctx, "runner", http.DefaultClient, s.runner.Status+path) })
	return saving.Wait
}

// saveProfile gets a profile and keeps it in the folder $PROFILES. It does nothing unless that is set.
func saveProfile(ctx context.Context, name string, client *http.Client, url string) {
	dir := os.Getenv("PROFILES")
	if dir == "" {
		return
	}
	body, err := lab.Get(ctx, client, url)
	err = errors.Join(err, os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, name+".pprof"), []byte(body), 0o600))
	if err != nil {
		progress("  no profile of %s: %v", name, err)
	}
}
