package promises_test

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/promises"
	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// A real controller acts on what it read a moment ago, so its deletion can be stored after a hold has begun.
func TestAHoldIsNotBlamedForARolloutThatWasUnderWay(t *testing.T) {
	for name, c := range map[string]struct {
		kind            string
		respelt, blamed bool
	}{
		"a StatefulSet at rest": {story.StatefulSet, false, true},
		"a respelt StatefulSet": {story.StatefulSet, true, false},
		"a respelt Deployment":  {story.Deployment, true, true},
	} {
		w := story.Workload{Kind: c.kind, Name: "api", Replicas: 1, Annotations: map[string]string{"pre": story.Migrate}}
		cast := story.Cast{
			Workloads: []story.Workload{w}, Tasks: []story.Task{{Name: story.Migrate, Mode: v1alpha1.Blocking}},
		}
		manifest := func(tag int) client.Object {
			obj := w.Manifest("shop", tag)
			if fields, _ := story.FieldsOf(obj); c.respelt {
				story.Respelt(fields.Template)
			}
			return obj
		}
		template := story.Template(w.Name, 1)
		pod := &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec, Status: corev1.PodStatus{
			Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}},
		}}
		deleted := pod.DeepCopy()
		deleted.DeletionTimestamp = new(metav1.Now())

		checker := promises.New(cast, time.Now, promises.Timing{})
		for _, obj := range []client.Object{manifest(1), pod, manifest(2), deleted} {
			checker.Saw(obj)
		}
		blamed := slices.ContainsFunc(checker.Violations, func(v promises.Violation) bool {
			return v.Rule == "2: a hold removes a ready pod"
		})
		if blamed != c.blamed {
			t.Errorf("%s: the hold is blamed: %t, want %t", name, blamed, c.blamed)
		}
	}
}

func TestAnOldPodKeepsAReleaseFromBeingLiveUntilItsNodeConfirmsItsEnd(t *testing.T) {
	for grace, tooEarly := range map[int64]bool{30: true, 0: false} {
		w := story.Workload{Kind: story.Deployment, Name: "api", Replicas: 1}
		pod := func(tag int) *corev1.Pod {
			template := story.Template(w.Name, tag)
			template.UID = types.UID(template.Spec.Containers[0].Image)
			return &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec, Status: corev1.PodStatus{
				Phase:      corev1.PodRunning,
				Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}},
			}}
		}
		old, current := pod(1), pod(2)
		old.DeletionTimestamp, old.DeletionGracePeriodSeconds = new(metav1.Now()), &grace
		live := &v1alpha1.Release{Status: v1alpha1.ReleaseStatus{LiveAt: new(metav1.NowMicro())}}
		live.Spec.Workload = v1alpha1.WorkloadRef{Kind: w.Kind, Name: w.Name}
		live.Spec.Template.Images = []v1alpha1.Image{{Image: current.Spec.Containers[0].Image}}

		checker := promises.New(story.Cast{Workloads: []story.Workload{w}}, time.Now, promises.Timing{})
		for _, obj := range []client.Object{w.Manifest("shop", 2), old, current, live} {
			checker.Saw(obj)
		}
		found := slices.ContainsFunc(checker.Violations, func(v promises.Violation) bool {
			return v.Rule == "5: a release is called live too early"
		})
		if found != tooEarly {
			t.Errorf("with a grace period of %d: live too early: %t, want %t", grace, found, tooEarly)
		}
	}
}
