package watcher

import (
	"context"
	"fmt"
	"io/fs"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/proto/api/crds"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// install does for a watcher outside the cluster what the chart does for one inside.
// A restart writes nothing.
func install(ctx context.Context, c client.Client, namespace string, withKeptn bool) error {
	if err := createIfAbsent(ctx, c, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}}); err != nil {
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
		if err := createIfAbsent(ctx, c, crd); err != nil {
			return fmt.Errorf("install %s: %w", crd.Name, err)
		}
	}
	return nil
}

func createIfAbsent(ctx context.Context, c client.Client, obj client.Object) error {
	if err := c.Get(ctx, client.ObjectKeyFromObject(obj), obj); !apierrors.IsNotFound(err) {
		return err
	}
	return client.IgnoreAlreadyExists(c.Create(ctx, obj))
}

func applyCRD(ctx context.Context, c client.Client, file string) error {
	manifest, err := crds.Files.ReadFile(file)
	if err != nil {
		return err
	}
	var want, have apiextensionsv1.CustomResourceDefinition
	if err := yaml.Unmarshal(manifest, &want); err != nil {
		return err
	}
	if err := c.Get(ctx, client.ObjectKeyFromObject(&want), &have); client.IgnoreNotFound(err) != nil {
		return err
	}
	apiextensionsv1.SetObjectDefaults_CustomResourceDefinition(&want)
	if equality.Semantic.DeepEqual(have.Spec, want.Spec) {
		return nil
	}
	return c.Patch(ctx, &want, client.RawPatch(types.ApplyPatchType, manifest),
		client.FieldOwner(workload.FieldManager), client.ForceOwnership)
}

// awaitCRDs returns once the API server serves Bookend's kinds, whoever installs them.
func awaitCRDs(ctx context.Context, c client.Client, withKeptn bool) error {
	lists := []client.ObjectList{
		&v1alpha1.TaskList{}, &v1alpha1.ClusterTaskList{}, &v1alpha1.AppList{}, &v1alpha1.ReleaseList{},
	}
	if withKeptn {
		lists = append(lists, keptn.Lists()...)
	}
	var last error
	err := wait.PollUntilContextTimeout(ctx, 100*time.Millisecond, time.Minute, true,
		func(ctx context.Context) (bool, error) {
			for _, list := range lists {
				last = c.List(ctx, list, client.Limit(1))
				if last != nil {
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
