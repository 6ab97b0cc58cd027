// Package manifests reads the objects that matter to Bookend from a stream of YAML or JSON.
package manifests

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// maxSize is far above the output of the largest charts.
const maxSize = 64 << 20

// Files puts the manifests in each folder in its place, as kubectl does.
func Files(names []string) (files []string, _ error) {
	for _, name := range names {
		if info, err := os.Stat(name); err != nil || !info.IsDir() {
			files = append(files, name)
			continue
		}
		entries, err := os.ReadDir(name)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(entry.Name())) {
				files = append(files, filepath.Join(name, entry.Name()))
			}
		}
	}
	return files, nil
}

// Reader reads manifests that are meant for one cluster.
type Reader struct {
	Cluster client.Client
	// Namespace is that of an object that names none.
	Namespace string
	// Refused gets a line for each of Bookend's own objects that its schema refuses. Read leaves such an object out.
	Refused []string

	schemas map[string]*schema
}

// Read returns the workloads, Namespaces and definitions of tasks and apps. It passes over every other kind.
func (r *Reader) Read(ctx context.Context, input io.Reader) ([]client.Object, error) {
	data, err := io.ReadAll(io.LimitReader(input, maxSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxSize {
		return nil, fmt.Errorf("it has more than %d MiB", maxSize>>20)
	}
	// The decoder finds the end of a document only on a line that ends in LF.
	data = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)))
	var objects []client.Object
	add := func(item runtime.Object) error {
		manifest, _ := item.(*unstructured.Unstructured)
		obj, err := r.convert(ctx, manifest)
		if err != nil {
			return fmt.Errorf("%s %s: %w", manifest.GetKind(), manifest.GetName(), err)
		}
		if obj != nil {
			objects = append(objects, obj)
		}
		return nil
	}
	for decoder, n := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), 4096), 1; ; n++ {
		var document runtime.RawExtension
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return objects, nil
		}
		if err == nil && len(document.Raw) > 0 {
			err = eachItem(document.Raw, add)
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", n, err)
		}
	}
}

func eachItem(document []byte, add func(runtime.Object) error) error {
	manifest := &unstructured.Unstructured{}
	switch err := manifest.UnmarshalJSON(document); {
	case err != nil:
		// The library's error would quote the document, which may be a Secret.
		return errors.New("it is not a Kubernetes object with an apiVersion and a kind")
	case manifest.IsList():
		return manifest.EachListItem(add)
	}
	return add(manifest)
}

// convert returns nil for an object that does not matter.
func (r *Reader) convert(ctx context.Context, manifest *unstructured.Unstructured) (client.Object, error) {
	gvk := manifest.GroupVersionKind()
	isOurs := gvk.Group == v1alpha1.GroupVersion.Group
	made, err := r.Cluster.Scheme().New(gvk)
	obj, isObject := made.(client.Object)
	matters := isOurs && gvk.Kind != "Release" || gvk.Kind == "Namespace" || kinds.Wrap(obj) != nil || keptn.Owns(obj)
	switch {
	case err != nil && isOurs:
		return nil, fmt.Errorf("%s has no such kind", gvk.GroupVersion())
	case !isObject || !matters:
		return nil, nil
	case manifest.GetName() == "":
		return nil, errors.New("it has no metadata.name")
	case gvk.Kind == "Namespace" || isOurs && strings.HasPrefix(gvk.Kind, "Cluster"):
		manifest.SetNamespace("")
	case manifest.GetNamespace() == "":
		manifest.SetNamespace(r.Namespace)
	}
	if kinds.Wrap(obj) != nil {
		if err := r.keepReplicas(ctx, manifest); err != nil {
			return nil, err
		}
	}
	delete(manifest.Object, "status")
	if isOurs {
		if accepted, err := r.checkSchema(ctx, manifest); !accepted {
			return nil, err
		}
	}
	return obj, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(manifest.Object, obj, isOurs)
}

func (r *Reader) checkSchema(ctx context.Context, manifest *unstructured.Unstructured) (accepted bool, err error) {
	kind := manifest.GetKind()
	if r.schemas == nil {
		r.schemas = map[string]*schema{}
	}
	if r.schemas[kind] == nil {
		if r.schemas[kind], err = loadSchema(kind); err != nil {
			return false, fmt.Errorf("read its schema: %w", err)
		}
	}
	refusal := r.schemas[kind].check(ctx, manifest)
	if refusal != nil {
		r.Refused = append(r.Refused, Refusal(kind, manifest.GetName(), refusal))
	}
	return refusal == nil, nil
}

// Refusal says that the API server would not take an object.
func Refusal(kind, name string, why error) string {
	return text.Line(fmt.Sprintf("%s %s would be refused: %v", strings.ToLower(kind), name, why))
}

// keepReplicas is for a manifest that leaves the count to an autoscaler.
func (r *Reader) keepReplicas(ctx context.Context, manifest *unstructured.Unstructured) error {
	if _, stated, _ := unstructured.NestedInt64(manifest.Object, "spec", "replicas"); stated {
		return nil
	}
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(manifest.GroupVersionKind())
	if err := r.Cluster.Get(ctx, client.ObjectKeyFromObject(manifest), live); err != nil && !lookup.Absent(err) {
		return err
	}
	if replicas, found, _ := unstructured.NestedInt64(live.Object, "spec", "replicas"); found {
		return unstructured.SetNestedField(manifest.Object, replicas, "spec", "replicas")
	}
	return nil
}
