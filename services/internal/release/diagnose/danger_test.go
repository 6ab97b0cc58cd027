package diagnose_test

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/services/internal/release/diagnose"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestWhatTheServingTemplateLacksIsNamed(t *testing.T) {
	for said, want := range map[string]string{ //nolint:gosec // They are the kubelet's messages.
		`configmap "web-1" not found`:                                         `configmap "web-1" not found`,
		`couldn't find key url in Secret shop/db`:                             `couldn't find key url in Secret shop/db`,
		`MountVolume.SetUp failed for volume "v" : secret "db" not found`:     `secret "db" not found`,
		`"v" : references non-existent secret key: a`:                         "references non-existent secret key: a",
		`failed to sync configmap cache: timed out waiting for the condition`: "",
	} {
		for _, hash := range []string{"h1", "h2"} {
			waiting := rt.Deployment("pre=migrate").Install().Deploy(2).Pod("web", hash)
			waiting.Around.Pods[0].Status.ContainerStatuses = []corev1.ContainerStatus{
				{State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Message: said}}},
			}
			mounting := rt.Deployment("pre=migrate").Install().Deploy(2).Pod("web", hash)
			mounting.Around.Pods[0].Status.Phase, mounting.Around.Warnings = corev1.PodPending, []corev1.Event{{Message: said}}
			for _, w := range []*rt.Workload{waiting, mounting} {
				_, got, _ := strings.Cut(diagnose.Danger(w.View()), "start a pod: ")
				rt.Equal(t, said+" of "+hash, got, map[string]string{"h1": want}[hash])
			}
		}
	}
}

func TestADeletedRevisionIsADangerAndNoWayPastAnIrreversibleTask(t *testing.T) {
	for task, want := range map[string]string{"migrate": "h1", "drop": ""} {
		w := rt.Deployment("pre=" + task).Install().Deploy(2).Pass(task).Live().Deploy(3).Set("hold=digest")
		rt.Equal(t, "with every revision", diagnose.Danger(w.View()), "")
		w.Around.Revisions = slices.DeleteFunc(w.Around.Revisions, func(r workload.Revision) bool { return r.Hash == "h2" })
		rt.Contains(t, "without one", diagnose.Danger(w.View()), "the revision of release #2, which last passed, was deleted")
		fallback, _ := hold.Fallback(w.View())
		rt.Equal(t, "the fallback after "+task, fallback.Hash, want)
	}
}
