package decide_test

import (
	"fmt"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestCausesCompareWithTheLastTemplateThatPassed(t *testing.T) {
	const config = "{spec: {template: {spec: {serviceAccountName: other}}}}"
	running := rt.Deployment().Pod("old", "h0").Edit("{metadata: {generation: 2}}")
	for _, c := range []struct {
		*rt.Workload
		want []v1alpha1.Cause
	}{
		{rt.Deployment().Deploy(1), []v1alpha1.Cause{"install"}},
		{rt.Deployment("pre=migrate").Deploy(1).Fail("migrate").Deploy(2), []v1alpha1.Cause{"install"}},
		{running.Deploy(2), []v1alpha1.Cause{"image", "config"}},
		{upgrade(), []v1alpha1.Cause{"image"}},
		{upgrade().Edit(config).Revise().Begin(), []v1alpha1.Cause{"config"}},
		{upgrade().Restart(), []v1alpha1.Cause{"restart"}},
		{upgrade("pre=migrate").Fail("migrate").Restart(), []v1alpha1.Cause{"image", "restart"}},
		{upgrade().Restart().Deploy(1), []v1alpha1.Cause{"rollback"}},
		{upgrade().Deploy(1), []v1alpha1.Cause{"rollback"}},
		{upgrade("pre=migrate").Fail("migrate").Deploy(1).Deploy(2), []v1alpha1.Cause{"image"}},
	} {
		rt.Equal(t, "causes", c.Status().Causes, c.want)
	}
}

func TestATaskRunsForItsCauses(t *testing.T) {
	check(t, []row{
		{"no migration on a rollback", upgrade("pre=migrate").Fail("migrate").Deploy(1), "Deploying PodsNotReady"},
		{"nor on a restart", rt.Deployment("pre=migrate").Install().Restart(), "Deploying PodsNotReady"},
		{"policy on a restart", rt.Deployment("review").Install().Restart(), "Held ApprovalNeeded: review Awaiting"},
		{
			"a restart owes a failed smoke test", upgrade("post=smoke").Live().Fail("smoke").Restart().Live(),
			"Verifying TaskQueued: smoke Queued",
		},
	})
}

func TestAReleaseBeginsOnceAndTakesNoFactBefore(t *testing.T) {
	w := rt.Deployment("pre=migrate").Revise().CreateRelease()
	w.History.Head().Spec.Adopted = true
	w.Apply(decide.End(decide.EndDeleted, ""))
	rt.Equal(t, "events before its beginning", len(w.Events), 0)

	begin := &pb.Fact{Kind: &pb.Fact_Begin{Begin: lifecycle.Beginning(w.View(), w.Plan(), rt.Settings)}}
	w.Apply(begin)
	w.Apply(begin)
	rt.Equal(t, "the release", w.Summary(), "Succeeded Adopted")
	rt.Equal(t, "events", len(w.Events), 1)
}

func TestSameConfigUsesTheJSONDigestOnlyIfItMust(t *testing.T) {
	for _, c := range []struct {
		a, b v1alpha1.Template
		want bool
	}{
		{v1alpha1.Template{JSONConfig: "x", ConfigDigest: "c"}, v1alpha1.Template{JSONConfig: "y", ConfigDigest: "c"}, true},
		{v1alpha1.Template{JSONConfig: "x", ConfigDigest: "c"}, v1alpha1.Template{JSONConfig: "x", ConfigDigest: "d"}, false},
		{v1alpha1.Template{JSONConfig: "x", ConfigDigest: "c"}, v1alpha1.Template{JSONConfig: "x"}, true},
		{v1alpha1.Template{JSONConfig: "x"}, v1alpha1.Template{JSONConfig: "y"}, false},
	} {
		rt.Equal(t, fmt.Sprint(c.a, c.b), decide.SameConfig(c.a, c.b), c.want)
	}
}
