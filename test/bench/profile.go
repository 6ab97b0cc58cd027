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

// profile saves CPU profiles in the folder $PROFILES, if that is set. Profiling costs time itself.
func (s *site) profile(ctx context.Context, seconds int) (wait func()) {
	dir := os.Getenv("PROFILES")
	if dir == "" || s.watcher == nil {
		return func() {}
	}
	apiServer, err := rest.HTTPClientFor(s.REST)
	if err := errors.Join(err, os.MkdirAll(dir, 0o700)); err != nil {
		progress("  no profiles: %v", err)
		return func() {}
	}
	var saving sync.WaitGroup
	save := func(name string, client *http.Client, base string) {
		saving.Go(func() {
			body, err := lab.Get(ctx, client, base+"/debug/pprof/profile?seconds="+strconv.Itoa(seconds))
			if err := errors.Join(err, os.WriteFile(filepath.Join(dir, name+".pprof"), []byte(body), 0o600)); err != nil {
				progress("  no profile of %s: %v", name, err)
			}
		})
	}
	save("kube-apiserver", apiServer, s.REST.Host)
	save("watcher", http.DefaultClient, s.watcher.Status)
	save("runner", http.DefaultClient, s.runner.Status)
	return saving.Wait
}
