package lifecycle_test

import (
	"testing"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

// why returns the message with which the unmanaged ends a release.
func why(unmanaged lifecycle.UnmanagedReason) string {
	if unmanaged == nil {
		return ""
	}
	facts := unmanaged(upgrade().History.Head())
	return facts[len(facts)-1].GetEnd().GetMessage()
}

func TestAnExitSaysWhyAWorkloadIsNotInBookendsCharge(t *testing.T) {
	enabled := rt.Catalog().Namespace
	suspended := &registrationv1.MutatingWebhookConfiguration{}
	suspended.Annotations = map[string]string{v1alpha1.SuspendedAnnotation: `{"actor":"ops"}`}
	referrer := rt.Canary().Around.Workload
	for name, c := range map[string]struct {
		unmanaged lifecycle.UnmanagedReason
		want      string
	}{
		"enabled": {lifecycle.Scope{Namespace: enabled}.UnmanagedReason(), ""},
		"not enabled": {
			lifecycle.Scope{Namespace: &corev1.Namespace{}, OwnNamespace: "bookend"}.UnmanagedReason(), "not enabled",
		},
		"Bookend's own": {
			lifecycle.Scope{Namespace: enabled, OwnNamespace: enabled.Name}.UnmanagedReason(), "not enabled",
		},
		"suspended":        {lifecycle.Scope{Namespace: enabled, Webhooks: suspended}.UnmanagedReason(), "suspended by ops"},
		"deleted":          {lifecycle.Deletion{Namespace: enabled}.UnmanagedReason, "deleted"},
		"referred to":      {lifecycle.UnmanagedAsReferent(upgrade().View(), referrer), "workloadRef of a Rollout"},
		"referred, failed": {lifecycle.UnmanagedAsReferent(upgrade("pre=migrate").Fail("migrate").View(), referrer), ""},
	} {
		rt.Contains(t, name, why(c.unmanaged), c.want)
	}
}

func TestHasTraces(t *testing.T) {
	for name, c := range map[string]struct {
		*rt.Workload
		want bool
	}{
		"never seen":    {rt.Deployment().Pod("a", "h1"), false},
		"let go":        {upgrade().End(decide.EndUnmanaged), false},
		"a release":     {upgrade(), true},
		"an annotation": {rt.Deployment("status=Held"), true},
		"a gated pod":   {rt.Deployment().GatedPod("a", "h1"), true},
	} {
		rt.Equal(t, name, lifecycle.WasManaged(c.View()), c.want)
	}
}

func TestADeletedWorkloadsTasksAreCancelledUnlessASuccessorComes(t *testing.T) {
	staying := &corev1.Namespace{}
	going := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{DeletionTimestamp: &metav1.Time{}}}
	later := rt.Start.Add(time.Minute)
	for name, c := range map[string]struct {
		lifecycle.Deletion
		want v1alpha1.TaskState
	}{
		"just now":           {lifecycle.Deletion{Namespace: staying, Now: rt.Start}, v1alpha1.TaskRunning},
		"a while ago":        {lifecycle.Deletion{Namespace: staying, Now: later}, v1alpha1.TaskCancelled},
		"created again":      {lifecycle.Deletion{Namespace: staying, Now: later, HasSuccessor: true}, v1alpha1.TaskRunning},
		"with its namespace": {lifecycle.Deletion{Namespace: going, Now: rt.Start}, v1alpha1.TaskCancelled},
	} {
		w := upgrade("pre=migrate").Runs("migrate").End(decide.EndDeleted)
		for _, fact := range c.UnmanagedReason(w.History.Head()) {
			w.Offer(fact)
		}
		rt.Equal(t, name, w.Status().Tasks[0].State, c.want)
	}
}
