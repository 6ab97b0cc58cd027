package keptn

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/app"
)

// App returns the app that a KeptnAppContext of this name defines, or nil. Without one, an app has no checks to run.
func (a *Adapter) App(
	ctx context.Context, reader client.Reader, ns *corev1.Namespace, appName string, members []app.Member,
) (*app.App, error) {
	if a == nil || !Enabled(ns) {
		return nil, nil
	}
	r := &reading{Adapter: a, ctx: ctx, reader: reader, namespace: ns.Name}
	var checks AppContext
	if !r.get(appName, &checks, ns.Name) {
		return nil, r.err
	}
	// Members have versions of their own, which say nothing of the app's.
	found := &app.App{
		Versioned: true,
		Owner: metav1.OwnerReference{
			APIVersion: lifecycle.String(), Kind: "KeptnAppContext", Name: appName, UID: checks.UID,
		},
	}
	about := taskContext{
		AppName: appName, ObjectType: "App", Metadata: checks.Spec.Metadata, AppVersion: discoveredVersion(members),
	}
	var listed App
	// One that Keptn's discovery wrote is no longer kept up to date.
	if r.get(appName, &listed, ns.Name) && listed.Labels["app.kubernetes.io/managed-by"] != "keptn" {
		found.Version, found.ListedIn, about.AppVersion = listed.Spec.Version, "KeptnApp "+appName, listed.Spec.Version
		if listed.Spec.Revision > 1 {
			found.Version += fmt.Sprintf("+%d", listed.Spec.Revision)
		}
		for _, w := range listed.Spec.Workloads {
			found.Expected = append(found.Expected, app.Member{Name: name(w.Name), Version: w.Version})
		}
	}
	r.readConfig()
	r.addChecks(v1alpha1.PhasePre, about, checks.Spec.PreDeploymentTasks, checks.Spec.PreDeploymentEvaluations)
	r.addChecks(v1alpha1.PhasePost, about, checks.Spec.PostDeploymentTasks, checks.Spec.PostDeploymentEvaluations)
	r.addChecks(v1alpha1.PhasePromotion, about, checks.Spec.PromotionTasks, nil)
	found.Settings = r.settings
	return found, r.err
}

// discoveredVersion is a lone member's version, or else ten digits that stand for them all.
func discoveredVersion(members []app.Member) string {
	if len(members) == 1 {
		return members[0].Version
	}
	var all []string
	for _, m := range members {
		all = append(all, m.Name+"-"+m.Version)
	}
	slices.Sort(all)
	return fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(all, ""))))
}
