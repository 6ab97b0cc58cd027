package lifecycle_test

import (
	"testing"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

// why returns the message with which the exit ends a release.
func why(exit lifecycle.Exit) string {
	if exit == nil {
		return ""
	}
	facts := exit(upgrade().History.Head())
	return facts[len(facts)-1].GetEnd().GetMessage()
}

func TestAnExitSaysWhyAWorkloadIsNotInBookendsCharge(t *testing.T) {
	enabled := rt.Catalog().Namespace
	suspended := &registrationv1.MutatingWebhookConfiguration{}
	suspended.Annotations = map[string]string{v1alpha1.SuspendedAnnotation: `{"actor":"ops"}`}
	referrer := rt.Canary().Around.Workload
	for name, c := range map[string]struct {
		exit lifecycle.Exit
		want string
	}{
		"enabled":          {lifecycle.Scope{Namespace: enabled}.Exit(), ""},
		"not enabled":      {lifecycle.Scope{Namespace: &corev1.Namespace{}, OwnNamespace: "bookend"}.Exit(), "not enabled"},
		"Bookend's own":    {lifecycle.Scope{Namespace: enabled, OwnNamespace: enabled.Name}.Exit(), "not enabled"},
		"suspended":        {lifecycle.Scope{Namespace: enabled, Webhooks: suspended}.Exit(), "suspended by ops"},
		"deleted":          {lifecycle.Deleted, "deleted"},
		"referred to":      {lifecycle.ReferredExit(upgrade().View(), referrer), "workloadRef of a Rollout"},
		"referred, failed": {lifecycle.ReferredExit(upgrade("pre=migrate").Fail("migrate").View(), referrer), ""},
	} {
		rt.Contains(t, name, why(c.exit), c.want)
	}
}

func TestHasTraces(t *testing.T) {
	for name, c := range map[string]struct {
		*rt.Workload
		want bool
	}{
		"never seen":  {rt.Deployment().Pod("a", "h1"), false},
		"let go":      {upgrade().End(decide.EndUnmanaged), false},
		"a release":   {upgrade(), true},
		"a mark":      {rt.Deployment("status=Held"), true},
		"a gated pod": {rt.Deployment().GatedPod("a", "h1"), true},
	} {
		rt.Equal(t, name, lifecycle.HasTraces(c.View()), c.want)
	}
}
