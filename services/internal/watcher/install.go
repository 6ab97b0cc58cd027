package watcher

import (
	"context"
	"fmt"
	"io/fs"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/proto/api/crds"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/keptn"
)

// install does for a watcher outside the cluster what the chart does for one inside.
func install(ctx context.Context, c client.Client, namespace string, withKeptn bool) error {
	if err := c.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}); client.IgnoreAlreadyExists(err) != nil {
		return fmt.Errorf("create namespace %s: %w", namespace, err)
	}
	names, err := fs.Glob(crds.Files, "*.yaml")
	if err != nil {
		return err
	}
	for _, name := range names {
		if err := applyCRD(ctx, c, name); err != nil {
			return fmt.Errorf("install %s: %w", name, err)
		}
	}
	if !withKeptn {
		return nil
	}
	for _, crd := range keptn.Definitions() {
		// Where Keptn's own remain, they are used.
		if err := c.Create(ctx, crd); client.IgnoreAlreadyExists(err) != nil {
			return fmt.Errorf("install %s: %w", crd.Name, err)
		}
	}
	return nil
}

func applyCRD(ctx context.Context, c client.Client, file string) error {
	manifest, err := crds.Files.ReadFile(file)
	if err != nil {
		return err
	}
	var head metav1.PartialObjectMetadata
	if err := yaml.Unmarshal(manifest, &head); err != nil {
		return err
	}
	crd := &apiextensionsv1.CustomResourceDefinition{ObjectMeta: metav1.ObjectMeta{Name: head.Name}}
	return c.Patch(ctx, crd, client.RawPatch(types.ApplyPatchType, manifest), client.FieldOwner(hold.FieldManager), client.ForceOwnership)
}

// awaitCRDs returns once the API server serves Bookend's kinds, whoever installs them.
func awaitCRDs(ctx context.Context, c client.Client, withKeptn bool) error {
	lists := []client.ObjectList{&v1alpha1.TaskList{}, &v1alpha1.ClusterTaskList{}, &v1alpha1.AppList{}, &v1alpha1.ReleaseList{}}
	if withKeptn {
		lists = append(lists, keptn.Lists()...)
	}
	var last error
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, time.Minute, true, func(ctx context.Context) (bool, error) {
		for _, list := range lists {
			if last = c.List(ctx, list, client.Limit(1)); last != nil {
				return false, nil //nolint:nilerr // It is reported if it lasts.
			}
		}
		return true, nil
	})
	if err != nil {
		return fmt.Errorf("cannot read Bookend's custom resources: %w", last)
	}
	return nil
}
