package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/test/lab"
)

// startArgoCD also puts the chart in a Git repository.
func (s *site) startArgoCD(ctx context.Context) error {
	if err := os.CopyFS(s.repository(), os.DirFS(lab.Repo("test", "bench", "chart"))); err != nil {
		return err
	}
	git := []string{"git", "-C", s.repository(), "-c", "user.name=bench", "-c", "user.email=bench@example.com"}
	for _, args := range [][]string{{"init", "--initial-branch=main"}, {"add", "."}, {"commit", "-m", "Add the chart"}} {
		if _, err := lab.Run(ctx, "", slices.Concat(git, args)...); err != nil {
			return err
		}
	}
	return s.StartArgoCD(ctx)
}

func (s *site) repository() string { return filepath.Join(s.Dir, "repository") }

// application syncs by itself. Argo CD runs the chart's hooks as its own PreSync and PostSync hooks.
const application = `
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %[1]s-%[2]s, namespace: argocd}
spec:
  project: default
  source:
    repoURL: file://%[3]s
    path: .
    targetRevision: main
    helm: {releaseName: %[2]s, valuesObject: {hooks: %[4]t, image: %[5]q}}
  destination: {server: "https://kubernetes.default.svc", namespace: %[1]s}
  syncPolicy: {automated: {}}
`

func (s *site) upgradeWithArgoCD(ctx context.Context, c charts, tag int) error {
	return atOnce(ctx, c.count, func(ctx context.Context, name string) error {
		app, image := &unstructured.Unstructured{}, lab.Busybox(tag)
		manifest := fmt.Appendf(nil, application, c.namespace, name, s.repository(), c.withHooks, image)
		if err := yaml.Unmarshal(manifest, app); err != nil {
			return err
		}
		apply := client.RawPatch(types.ApplyPatchType, manifest)
		if err := s.Client.Patch(ctx, app, apply, client.FieldOwner("bench")); err != nil {
			return err
		}
		return lab.AwaitEvery(ctx, app.GetName(), 200*time.Millisecond, lab.Patience, func(ctx context.Context) error {
			// Just after a sync, the Application still has the health of the version before.
			if err := s.hasRolledOut(ctx, client.ObjectKey{Namespace: c.namespace, Name: name}, image); err != nil {
				return err
			}
			if err := s.Client.Get(ctx, client.ObjectKeyFromObject(app), app); err != nil {
				return err
			}
			return isDone(app, image)
		})
	})
}

// hasRolledOut relies on observedGeneration, which Bookend hides until the post task has passed.
func (s *site) hasRolledOut(ctx context.Context, key client.ObjectKey, image string) error {
	d, err := s.kube.AppsV1().Deployments(key.Namespace).Get(ctx, key.Name, metav1.GetOptions{})
	if err == nil && (d.Spec.Template.Spec.Containers[0].Image != image || d.Status.ObservedGeneration != d.Generation) {
		err = errors.New("its Deployment is not done")
	}
	return err
}

// isDone wants the sync of this image to have ended, and the Application to be Healthy.
func isDone(app *unstructured.Unstructured, image string) error {
	status := func(path string) string {
		value, _, _ := unstructured.NestedFieldNoCopy(app.Object, strings.Split("status."+path, ".")...)
		return fmt.Sprint(value)
	}
	have := []string{
		status("operationState.syncResult.source.helm.valuesObject.image"), status("operationState.phase"),
		status("sync.status"), status("health.status"),
	}
	if !slices.Equal(have, []string{image, "Succeeded", "Synced", "Healthy"}) {
		return fmt.Errorf("it has %v: %s", have, status("operationState.message"))
	}
	return nil
}
