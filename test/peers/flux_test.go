package peers

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing/fstest"
	"time"

	"github.com/fluxcd/cli-utils/pkg/kstatus/polling"
	"github.com/fluxcd/cli-utils/pkg/object"
	"github.com/fluxcd/pkg/ssa"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// fluxLibrary applies and waits with the code that Flux's controller does.
type fluxLibrary struct {
	*h.Space
	*ssa.ResourceManager
}

func newFluxLibrary(s *h.Space) fluxLibrary {
	poller := polling.NewStatusPoller(s.Client, s.Client.RESTMapper(), polling.Options{})
	owner := ssa.Owner{Field: "kustomize-controller", Group: "kustomize.toolkit.fluxcd.io"}
	return fluxLibrary{s, ssa.NewResourceManager(s.Client, poller, owner)}
}

func (f fluxLibrary) read(w h.Workload) (*unstructured.Unstructured, error) {
	obj := &unstructured.Unstructured{}
	err := yaml.Unmarshal([]byte(w.YAML()), obj)
	obj.SetNamespace(f.Name)
	return obj, err
}

// apply returns what it had to do. Unless it was the first time, anything but "unchanged" is what Flux calls drift.
func (f fluxLibrary) apply(w h.Workload) (*ssa.ChangeSet, error) {
	obj, err := f.read(w)
	if err != nil {
		return nil, err
	}
	return f.ApplyAll(f.T.Context(), []*unstructured.Unstructured{obj}, ssa.DefaultApplyOptions())
}

func (f fluxLibrary) deploy(w h.Workload, timeout time.Duration) verdict {
	if _, err := f.apply(w); err != nil {
		return judge(err)
	}
	return f.wait(w, timeout)
}

func (f fluxLibrary) wait(w h.Workload, timeout time.Duration) verdict {
	obj, err := f.read(w)
	if err != nil {
		return judge(err)
	}
	options := ssa.WaitOptions{Interval: 500 * time.Millisecond, Timeout: timeout, FailFast: true}
	return judge(f.WaitForSet(object.UnstructuredSetToObjMetadataSet([]*unstructured.Unstructured{obj}), options))
}

// flux is a Kustomization of the real controller. The test serves its artifacts, as source-controller would.
type flux struct {
	*h.Space
	artifacts, url string
}

func newFlux(s *h.Space) flux {
	artifacts := s.T.TempDir()
	server := httptest.NewServer(http.FileServer(http.Dir(artifacts)))
	s.T.Cleanup(server.Close)
	s.Apply(`{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: web},
  spec: {interval: 1h, url: "http://127.0.0.1/web"}}`)
	return flux{s, artifacts, server.URL}
}

// publish makes the manifest the source's artifact.
func (f flux) publish(manifest string) error {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipped)
	err := archive.AddFS(fstest.MapFS{"web.yaml": {Data: []byte(manifest), Mode: 0o600}})
	err = errors.Join(err, archive.Close(), zipped.Close())
	sum := fmt.Sprintf("%x", sha256.Sum256(packed.Bytes()))
	if err = errors.Join(err, os.WriteFile(f.artifacts+"/"+sum, packed.Bytes(), 0o600)); err != nil {
		return err
	}
	_, err = f.TryKubectl("", "patch", "gitrepository/web", "--subresource=status", "--type=merge", "-p", fmt.Sprintf(
		`{"status": {"artifact": {"path": %q, "url": "%s/%[1]s", "revision": %[1]q, "digest": "sha256:%[1]s",
  "lastUpdateTime": %[3]q}}}`,
		sum, f.url, time.Now().UTC().Format(time.RFC3339)))
	return err
}

func (f flux) deploy(w h.Workload, timeout time.Duration) verdict {
	return f.deployAll(w.YAML(), timeout)
}

func (f flux) deployAll(manifests string, timeout time.Duration) verdict {
	apply := func(suspend bool) error {
		return f.TryApply(fmt.Sprintf(`{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization,
  metadata: {name: web}, spec: {suspend: %t, timeout: %s,
  interval: 1h, prune: true, wait: true, targetNamespace: %s, sourceRef: {kind: GitRepository, name: web}}}`,
			suspend, timeout, f.Name))
	}
	// A new artifact would start a run with the timeout of the last one.
	if err := errors.Join(apply(true), f.publish(manifests), apply(false)); err != nil {
		return verdict(err.Error())
	}
	const ready = `.status.conditions[?(@.type=="Ready")]`
	var seen []string
	err := lab.AwaitEvery(f.T.Context(), "Flux", time.Second, timeout+lab.Patience, func(context.Context) error {
		out, err := f.TryKubectl("", "get", "kustomization/web", "-o",
			"jsonpath={.metadata.generation} {"+ready+".observedGeneration} {"+ready+".status} {"+ready+".message}")
		seen = strings.SplitN(out, " ", 4)
		if err != nil || seen[0] != seen[1] || seen[2] == "Unknown" {
			return errors.Join(err, errors.New(out))
		}
		return nil
	})
	switch {
	case err != nil:
		return verdict(err.Error())
	case seen[2] == "True":
		return done
	}
	return judge(errors.New(seen[3]))
}
