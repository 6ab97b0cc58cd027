package rollback_test

import (
	"testing"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
)

func TestTemplatesAreKeptOnlyWhileARollbackMayNeedThem(t *testing.T) {
	rt.Equal(t, "under way", names(rollback.ToKeep(failed().History)), []string{"web-2", "web-1"})
	rt.Equal(t, "the first", names(rollback.ToKeep(rt.Deployment("rollback=true").Deploy(1).History)), []string{"web-1"})
	rt.Equal(t, "succeeded", names(rollback.ToKeep(rolledBack().History)), nil)
	rt.Equal(t, "not asked for", names(rollback.ToKeep(rt.Deployment().Deploy(1).History)), nil)
}

func TestACopyCountsOnlyIfItIsTheReleasedTemplate(t *testing.T) {
	w := failed()
	template := w.Around.Workload.Template()
	rt.Equal(t, "its own", rollback.ReadCopy(w.History[1], rollback.Copy(w.History[1], template)), template)
	rt.Equal(t, "another", rollback.ReadCopy(w.History[0], rollback.Copy(w.History[0], template)), nil)
}

func TestATemplateIsRecoveredFromARevisionThatOthersChanged(t *testing.T) {
	w := rt.Deployment().Edit("{spec: {template: {metadata: {labels: {role: stable}}}}}").Deploy(1)
	good := w.Around.Workload.Template().DeepCopy()
	revision := good.DeepCopy()
	revision.Labels, revision.Spec.Containers[0].Image = nil, "mirror/app:1"
	rt.Equal(t, "recovered", rollback.Recover(w.History[0], revision, w.Image(2).Around.Workload.Template()), good)
	rt.Equal(t, "beyond recovery", rollback.Recover(w.History[0], revision, revision), revision)
}
