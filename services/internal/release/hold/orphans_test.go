package hold_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestOrphansMarkNamesEachRevisionThatRuns(t *testing.T) {
	w := rt.Deployment().Pod("ending", "h4").Pod("a", "h2").Pod("b", "h1").Pod("c", "h2").GatedPod("d", "h3")
	w.Around.Pods[0].DeletionTimestamp = &metav1.Time{Time: rt.Start}
	rt.Equal(t, "the annotation", hold.OrphanHashes(w.Around.Pods), "h1 h2")
}

func TestTheMarkOfOrphansStaysUntilATemplatePasses(t *testing.T) {
	w := rt.Deployment("pre=migrate", "orphans=h0").Deploy(1)
	rt.Equal(t, "held", hold.ForRelease(w.View(), w.Plan()).Orphans, "h0")
	rt.Equal(t, "passed", hold.ForRelease(w.Pass("migrate").View(), w.Plan()).Orphans, "")
}
