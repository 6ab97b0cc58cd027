package app_test

import (
	"slices"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func copying() *shop { return newShop("pre: [copy]").withFront() }

func TestATaskRunsWhenTheMemberThatItIsCopiedFromChanges(t *testing.T) {
	const all, once = "front 51 + api 2 + web 2", "copy app:2"
	check(t, copying, []story{
		{"in that member's image", all, "Preparing Held Held Held", once},
		{"before any member", all + ", pass copy", "Deploying Deploying Deploying Deploying", once},
		{"another member alone", "front 51", "Deploying Succeeded Succeeded Deploying", ""},
		{"another member later", "web 2, pass copy, front 51", "Deploying Succeeded Deploying Deploying", once},
		{"another member meanwhile", "web 2, front 51, pass copy", "Deploying Succeeded Deploying Deploying", once},
		{"another member after a failure", "web 2, fail copy, front 51", "Preparing Succeeded Held Held", once + ", " + once},
		{"its member goes back", "web 2, pass copy, web live, web 1 + front 51", "Deploying Succeeded Deploying Deploying",
			once},
		{"its member is fixed meanwhile", "web 2, web 3, pass copy", "Preparing Succeeded Held Succeeded", once +
			", copy app:3"},
		{"its member is gone", "web leaves, front 51", "Preparing Succeeded Succeeded Held", ""},
	})
	s := copying().play("web 2, pass copy")
	s.catalog.Tasks[slices.IndexFunc(s.catalog.Tasks, func(t v1alpha1.Task) bool { return t.Name == "copy" })].
		Spec.Job.Args = []string{"--new"}
	rt.Equal(t, "when its own definition has changed", s.play("front 51").Requested(), []string{once, once})

	s = newShop("pre: [copy, ask]").withFront().play("web 2, pass copy, front 51")
	rt.Equal(t, "a pass in a release that was replaced", s.Summary(),
		"Preparing ApprovalNeeded: copy Skipped, ask Awaiting")
}

func TestNoMemberWithTheMigrationsImageGetsAheadOfIt(t *testing.T) {
	check(t, copying, []story{
		{"it waits", "api 2", "Preparing Held Succeeded Succeeded", ""},
		{"until that member follows", "api 2, web 2, pass copy", "Deploying Deploying Deploying Succeeded", "copy app:2"},
		{"it may come later", "web 2, pass copy, api 2", "Deploying Deploying Deploying Succeeded", "copy app:2"},
		{"but not go further", "web 2, pass copy, api 3", "Preparing Held Deploying Succeeded", "copy app:2"},
		{"nor stay when it goes back", "api 2 + web 2, fail copy, web 1, retry", "Preparing Held Deploying Succeeded",
			"copy app:2"},
		{"a person may let it", "api 2, api unhold", "Deploying Deploying Succeeded Succeeded", ""},
	})
	s := copying().play("api 2")
	rt.Contains(t, "the wait", s.api.Status().Message, "deployment/web to get the image app:2 too")
	rt.Equal(t, "when that member is deleted", copying().play("api 2, web leaves").api.Status().Admitted, false)
	s.Now = s.Now.Add(rt.Settings.Limits.MissingTask.Duration)
	s.Apply(&pb.Fact{Kind: &pb.Fact_Tick{Tick: &pb.Tick{}}})
	rt.Equal(t, "at its deadline", s.settle().states(), "Failed Failed Succeeded Succeeded")
}

func TestATaskThatNamesNoMemberNeedsThemToShareAnImage(t *testing.T) {
	shared := func() *shop { return newShop("pre: [backup]") }
	check(t, shared, []story{
		{"they do", "api 2 + web 2", "Preparing Held Held", "backup app:2"},
		{"one comes first", "web 2", "Preparing Succeeded Held", "backup app:2"},
		{"they get two", "api 2 + web 3", "Failed Failed Failed", ""},
	})
	s := shared()
	s.api.Around.Workload.Template().Spec.Containers[0].Image = "registry:5000/node@sha256:0"
	s.api.Revise().Begin()
	rt.Contains(t, "another repository", s.settle().Status().Message,
		"job.fromWorkload.name is needed, because the members share no image: deployment/api has registry:5000/node")
}

func TestAChainKeepsItsOrderThroughATaskThatDoesNotRun(t *testing.T) {
	for _, middle := range []string{
		"job: {fromWorkload: {name: web}, command: [copy]}", "exec: {command: [copy]}, causes: [install]",
	} {
		s := newShop("pre: [migrate, copy, smoke]").withFront()
		s.catalog = s.web.Define("copy", middle+", after: [migrate]").Define("smoke",
			"exec: {command: [x]}, after: [copy]").Catalog
		rt.Equal(t, middle, s.play("front 51").Requested(), []string{"migrate app:51"})
		rt.Equal(t, middle, s.play("pass migrate").Requested(), []string{"migrate app:51", "smoke app:51"})
	}
}

func TestAMemberThatATaskNamesAndThatIsMissingIsWarnedOf(t *testing.T) {
	rt.Equal(t, "with it", copying().view().Plan.Warnings(), nil)
	rt.Equal(t, "without it", copying().play("web leaves").view().Plan.Warnings(),
		[]string{"pre task copy is copied from Deployment/Web, and the app has no such member"})
}
