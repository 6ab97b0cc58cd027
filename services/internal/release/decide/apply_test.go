package decide_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

const (
	newCommand = "exec: {command: [migrate, further]}"
	ownPod     = "job: {template: {spec: {containers: [{name: migrate, image: 'app:1'}]}}}"
)

// chart has just been upgraded to image 2, by a tool that has yet to write its Tasks.
func chart(settings ...string) *rt.Workload {
	return rt.Deployment(settings...).InChart().Install().Deploy(2)
}

func TestAResultCountsOnlyOnceTheApplyHasSettled(t *testing.T) {
	const waiting, deploying = "Held ApplyUnderWay: ", "Deploying PodsNotReady: migrate Succeeded"
	defined := func(spec string) *rt.Workload {
		return rt.Deployment("pre=migrate").InChart().Install().Define("migrate", spec).Deploy(2)
	}
	check(t, []row{
		{"it starts at once", chart("pre=migrate"), "Held TaskQueued: migrate Queued"},
		{"a pass waits", chart("pre=migrate").Pass("migrate"), waiting + "migrate Succeeded"},
		{"and then counts", chart("pre=migrate").Pass("migrate").ApplySettles(), deploying},
		{"at the bound too", chart("pre=migrate").Pass("migrate").Wait(decide.ApplyBound), deploying},
		{"a failure waits", chart("pre=migrate").Fail("migrate"), waiting + "migrate Failed"},
		{"and then fails", chart("pre=migrate").Fail("migrate").ApplySettles(), "Failed TaskFailed: migrate Failed"},
		{"so does a later task", chart("pre=migrate,seed").Pass("migrate"), waiting + "migrate Succeeded, seed Pending"},
		{"a post task", chart("post=smoke").Live().Pass("smoke"), "Verifying ApplyUnderWay: smoke Succeeded"},
		{"another's Task", upgrade("pre=migrate").Pass("migrate"), deploying},
		{"a restart", rt.Deployment("pre=migrate").InChart().Install().Restart(), "Deploying PodsNotReady"},
		{"listed as non-blocking", chart("pre=migrate:non-blocking"), "Deploying PodsNotReady: migrate Queued"},
		{"unhold", chart("pre=migrate").Pass("migrate").Act("unhold"), deploying},
		{"its own pod waits", defined(ownPod), waiting + "migrate Pending"},
		{"until the bound", defined(ownPod).Wait(decide.ApplyBound), "Held TaskQueued: migrate Queued"},
		{"an irreversible task waits", chart("pre=drop"), waiting + "drop Pending"},
		{
			"the causes widen", defined(newCommand+", causes: [install]").Define("migrate", newCommand),
			"Held TaskQueued: migrate Queued",
		},
		{
			"it becomes blocking", defined(newCommand+", mode: non-blocking").Define("migrate", newCommand).ApplySettles(),
			"Held TaskQueued: migrate Queued",
		},
	})
	rt.Equal(t, "an image that never came", defined(ownPod).Wait(decide.ApplyBound).Status().Warnings,
		[]string{"pre task migrate ran the image app:1, which the workload has left; " +
			"`bookend run` runs it again once the Task has the new one"})
	rt.Contains(t, "the wait", defined(ownPod).Status().Message, "its Task still has the image app:1")
}

func TestOnlyAPodOfItsOwnShowsThatATaskHasTheNewImages(t *testing.T) {
	upgraded := func(image string, settings ...string) *rt.Workload {
		return rt.Deployment(append(settings, "pre=migrate")...).InChart().Install().Deploy(2).
			Define("migrate", strings.Replace(ownPod, "app:1", image, 1))
	}
	for name, c := range map[string]struct {
		*rt.Workload
		want bool
	}{
		"the new image":       {upgraded("app:2"), true},
		"another image":       {upgraded("tools:2"), false},
		"beside another Task": {upgraded("app:2", "post=smoke"), false},
		"no pod of its own":   {chart("pre=migrate"), false},
	} {
		rt.Equal(t, name, c.Plan().HasNewImages(c.History.Head()), c.want)
	}
}

func TestAnAttemptCountsOnlyForTheDefinitionThatItRan(t *testing.T) {
	const again = "Held TaskQueued: migrate Queued"
	changed := func() *rt.Workload { return upgrade("pre=migrate").Runs("migrate").Define("migrate", newCommand) }
	check(t, []row{
		{"the old one ends first", changed(), "Held TaskRunning: migrate Running"},
		{"after its pass", changed().Pass("migrate"), again},
		{"after its failure", changed().Fail("migrate"), again},
		{"the new one decides", changed().Pass("migrate").Fail("migrate"), "Failed TaskFailed: migrate Failed"},
		{
			"renamed", upgrade("pre=migrate").Runs("migrate").Set("pre=scan"), "Held TaskRunning: migrate Running, scan Pending",
		},
		{"skipped", changed().Act("skip"), "Deploying PodsNotReady: migrate Skipped"},
		{
			"changed back", changed().Define("migrate", "exec: {command: [migrate, up]}").Pass("migrate"),
			"Deploying PodsNotReady: migrate Succeeded",
		},
		{
			"only its timeout",
			upgrade("pre=migrate").Define("migrate", "exec: {command: [migrate, up]}, timeout: 1h").Pass("migrate"),
			"Deploying PodsNotReady: migrate Succeeded",
		},
		{"it had passed", chart("pre=migrate").Pass("migrate").Define("migrate", newCommand).ApplySettles(), again},
		{"it had failed", chart("pre=migrate").Fail("migrate").Define("migrate", newCommand).ApplySettles(), again},
		{
			"its condition was false", chart("pre=fill").Define("fill", newCommand).ApplySettles(),
			"Held TaskQueued: fill Queued",
		},
		{
			"a failed release needs a person", upgrade("pre=migrate").Fail("migrate").Define("migrate", newCommand),
			"Failed TaskFailed: migrate Failed",
		},
	})
	advisory := chart("pre=migrate:advisory").Fail("migrate").Define("migrate", newCommand).ApplySettles().Pass("migrate")
	rt.Equal(t, "warnings of the old definition", advisory.Status().Warnings, nil)

	restless := upgrade("pre=migrate")
	for n := 0; restless.Status().State == v1alpha1.StateHeld; n++ {
		restless.Define("migrate", fmt.Sprintf("exec: {command: [migrate, '%d']}", n)).Pass("migrate")
	}
	rt.Contains(t, "a Task that never rests", restless.Status().Message, "changed during each of 10 attempts")
}

func TestATaskThatItsApplyChangesAfterThePassRunsToo(t *testing.T) {
	passed := func() *rt.Workload { return chart("pre=migrate").Pass("migrate").ApplySettles() }
	late := func(w *rt.Workload) *rt.Workload { return w.Define("migrate", newCommand).ApplySettles() }
	const succeeded = "Succeeded Succeeded: migrate Succeeded"
	check(t, []row{
		{"while it deploys", late(passed()).Live(), "Deploying TaskQueued: migrate Queued"},
		{"after its success", late(passed().Live()), "Verifying TaskQueued: migrate Queued"},
		{"and passes", late(passed().Live()).Pass("migrate"), succeeded},
		{"and fails", late(passed().Live()).Fail("migrate"), "Failed TaskFailed: migrate Failed"},
		{"and is skipped", late(passed().Live()).Fail("migrate").Act("skip"),
			"Succeeded SucceededWithWarnings: migrate Skipped"},
		{"a restart is no way round", late(passed().Live()).Fail("migrate").Restart(), "Held TaskQueued: migrate Queued"},
		{"much later", late(passed().Live().Wait(decide.ApplyBound)), succeeded},
		{"by somebody else", late(upgrade("pre=migrate").Pass("migrate").Live()), succeeded},
		{"ahead of the next template", passed().Live().Define("migrate", newCommand), succeeded},
	})
	rt.Equal(t, "deploy tools wait", decide.PodsAreAhead(passed().Live().Define("migrate", newCommand).Status()), true)

	failed := func() *rt.Workload { return chart("pre=migrate").Fail("migrate").ApplySettles() }
	tested := chart("post=smoke").Live().Pass("smoke").ApplySettles()
	check(t, []row{
		{"after a failure", late(failed()).Wait(decide.ApplyBound), "Failed TaskFailed: migrate Failed"},
		{"until a person asks", late(failed()).Act("retry"), "Held TaskQueued: migrate Queued"},
		{"a post task", tested.Define("smoke", newCommand).ApplySettles(), "Succeeded Succeeded: smoke Succeeded"},
	})
	for name, c := range map[string]struct {
		*rt.Workload
		want decide.Consequence
	}{
		"under way":       {chart("pre=migrate"), decide.NoConsequence},
		"just passed":     {passed(), decide.RunsAgain},
		"passed long ago": {passed().Live().Wait(time.Hour), decide.NoConsequence},
		"just failed":     {failed(), decide.NeedsRetry},
	} {
		rt.Equal(t, name, decide.ConsequenceOf(c.Status(), "migrate", "other", c.Now), c.want)
	}
}

func TestOnlyAStepBackIsARollback(t *testing.T) {
	at := func(tags ...int) *rt.Workload {
		w := rt.Deployment().Install()
		for _, tag := range tags {
			w.Live().Deploy(tag)
		}
		return w
	}
	pruned := at(2, 3, 1).Live()
	pruned.History = pruned.History[1:]
	// The step back to 1 has taken 2 off the line, and the rollback of 3 returns to it all the same.
	reverted := at(2).Live().Set("rollback=true", "post=smoke").Deploy(1).Deploy(3).Live().Fail("smoke").Deploy(2).Live()
	for name, c := range map[string]struct {
		*rt.Workload
		cause    v1alpha1.Cause
		admitted bool
	}{
		"back":                        {at(2, 4, 2), "rollback", true},
		"two steps back":              {at(2, 4, 1), "rollback", true},
		"forward again":               {at(2, 4, 2).Live().Set("pre=migrate").Deploy(4), "image", false},
		"forward while its pods stay": {at(2, 4, 2).Set("pre=migrate").Deploy(4), "image", true},
		"to one that was passed over": {at(2, 4, 1).Live().Set("pre=migrate").Deploy(2), "image", false},
		"and back again":              {at(2, 4, 2, 4, 2), "rollback", true},
		"to one that was rolled back": {reverted.Set("pre=migrate").Deploy(3), "image", false},
		"the first Release is gone":   {pruned.Set("pre=migrate").Deploy(3), "image", false},
	} {
		rt.Equal(t, name+": causes", c.Status().Causes, []v1alpha1.Cause{c.cause})
		rt.Equal(t, name+": its pods may run", c.History.Admits(c.Status().PodHash), c.admitted)
	}
}

func TestZeroReplicasEarnNoSuccess(t *testing.T) {
	failed := func() *rt.Workload { return upgrade("post=smoke").Wait(time.Hour) }
	const notLive = "Failed NotLive: smoke Pending"
	check(t, []row{
		{"after a failure", failed().Scale(0).Live(), notLive},
		{"before one", upgrade().Scale(0).Live(), "Deploying PodsNotReady"},
		{"which then comes", upgrade("post=smoke").Scale(0).Live().Wait(time.Hour), notLive},
		{"after a restart", failed().Scale(0).Restart().Live(), "Deploying PodsNotReady: smoke Pending"},
		{"its pods come up after all", failed().Scale(0).Live().Scale(1), "Verifying TaskQueued: smoke Queued"},
		{"it never had replicas", rt.Deployment().Install().Scale(0).Deploy(2).Live(), "Succeeded SucceededWithWarnings"},
	})
	untried := func() *rt.Workload { return upgrade("pre=migrate").Scale(0).Pass("migrate").Live() }
	rt.Equal(t, "the target while no pod has run", untried().Deploy(3).Status().GoodPodHash, "h1")
	rt.Equal(t, "and once they have", untried().Scale(1).Deploy(3).Status().GoodPodHash, "h2")
	rt.Equal(t, "the target of a rollback", failed().Scale(0).Live().Deploy(3).Status().GoodPodHash, "h1")
}

func TestScalingToOrFromZeroCannotWaitUntilTheReleaseHasSucceeded(t *testing.T) {
	rt.Equal(t, "to more", decide.ScalingCanWait(upgrade().Scale(1).Status(), 5), true)
	rt.Equal(t, "to zero", decide.ScalingCanWait(upgrade().Scale(1).Status(), 0), false)
	rt.Equal(t, "from zero", decide.ScalingCanWait(upgrade().Scale(0).Status(), 1), false)
	rt.Equal(t, "after its success", decide.ScalingCanWait(upgrade().Live().Status(), 0), true)
}

func TestAReleaseThatWasNotLiveInTimeIsNotLiveAtZeroReplicas(t *testing.T) {
	// Its controller never shows that it has seen the template.
	w := upgrade().Scale(1).Edit("{metadata: {generation: 9}}")
	w.Status().NeedsPod = false
	rt.Equal(t, "the release", w.Wait(2*time.Hour).Scale(0).Live().Summary(), "Failed NotLive")
}

func TestATaskThatRanWhenBookendWasTurnedOffIsStillWaitedFor(t *testing.T) {
	w := upgrade("pre=migrate").Runs("migrate").Act("unhold").End(decide.EndUnmanaged).CreateRelease()
	w.History.Head().Spec.Adopted = true
	w.Apply(&pb.Fact{Kind: &pb.Fact_Begin{Begin: lifecycle.Beginning(w.View(), w.Plan(), rt.Settings)}})
	rt.Equal(t, "the next release", w.Deploy(3).Summary(), "Held EarlierTask: migrate Pending")
}
