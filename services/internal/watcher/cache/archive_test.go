package cache

import (
	"runtime"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func superseded(name string) *v1alpha1.Release {
	return rt.YAML[v1alpha1.Release](`{metadata: {name: ` + name + `, ownerReferences: [{name: web}]},
		spec: {workload: {kind: Deployment, name: web}},
		status: {state: Succeeded, ended: Superseded, startedAt: "2026-01-02T03:04:05.000006Z",
			tasks: [{name: migrate, state: Succeeded}]}}`)
}

func TestOnlyAReleaseAtRestIsArchivedAndItComesBackWhole(t *testing.T) {
	var informer releaseInformer
	for name, tt := range map[string]struct {
		change   func(*v1alpha1.Release)
		archived bool
	}{
		"at-rest":   {func(*v1alpha1.Release) {}, true},
		"failed":    {func(r *v1alpha1.Release) { r.Status.State, r.Status.Message = v1alpha1.StateFailed, "é" }, true},
		"current":   {func(r *v1alpha1.Release) { r.Status.Ended = "" }, false},
		"orphaned":  {func(r *v1alpha1.Release) { r.OwnerReferences = nil }, false},
		"deleted":   {func(r *v1alpha1.Release) { r.DeletionTimestamp = &metav1.Time{} }, false},
		"unsent":    {func(r *v1alpha1.Release) { r.Status.Outbox = []v1alpha1.OutboxEntry{{}} }, false},
		"task-runs": {func(r *v1alpha1.Release) { r.Status.Tasks[0].State = v1alpha1.TaskRunning }, false},
	} {
		want := superseded(name)
		tt.change(want)
		kept, err := informer.transform(want.DeepCopy())
		if _, isArchived := kept.(*archived); err != nil || isArchived != tt.archived {
			t.Errorf("%s: it is kept as %T, with the error %v", name, kept, err)
		}
		// The second time, the collector has taken what the first time opened.
		for range 2 {
			if got, err := informer.whole(kept); err != nil || !equality.Semantic.DeepEqual(got, want) {
				t.Errorf("%s: got %+v and the error %v, want %+v", name, got, err, want)
			}
			runtime.GC()
		}
	}
}
