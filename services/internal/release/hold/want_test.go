package hold_test

import (
	"errors"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

// describe returns the status, and "pinned" if the annotations ask for a hold of the view's template.
func describe(m hold.Annotations, v release.View) string {
	if m.Hold != "" && m.Hold == v.Digest {
		return m.Status + " pinned"
	}
	return m.Status + m.Hold
}

func TestAdmissionPinsATemplateThatMayHaveToWait(t *testing.T) {
	installed := func(settings ...string) *rt.Workload { return rt.Deployment(settings...).Install() }
	for name, c := range map[string]struct {
		*rt.Workload
		want string
	}{
		"no task":                {installed().Image(2), "Deploying"},
		"a blocking task":        {installed("pre=migrate").Image(2), "Held pinned"},
		"an advisory task":       {installed("pre=migrate:advisory").Image(2), "Held pinned"},
		"a non-blocking task":    {installed("pre=migrate:non-blocking").Image(2), "Deploying"},
		"an app":                 {installed("app=shop").Image(2), "Held pinned"},
		"invalid settings":       {installed("rollback=please").Image(2), "Held pinned"},
		"an attempt that is out": {upgrade("post=smoke").Live().Image(3), "Held pinned"},
		"a rollback":             {upgrade("pre=migrate").Image(1), "Deploying"},
		"a new workload":         {rt.Deployment("pre=migrate"), "Held pinned"},
	} {
		rt.Equal(t, name, describe(hold.ForNewTemplate(c.View(), c.Plan()), c.View()), c.want)
	}
}

func TestToolsWaitForThePreTasksOfAStepForwardThatIsNotHeld(t *testing.T) {
	steppedBack := func() *rt.Workload { return upgrade("pre=migrate").Pass("migrate").Live().Deploy(1) }
	for name, c := range map[string]struct {
		*rt.Workload
		want string
	}{
		"a step forward": {steppedBack().Image(2), "post"},
		"a step back":    {upgrade("pre=migrate").Pass("migrate").Live().Image(1), ""},
		"with no task":   {upgrade().Live().Deploy(1).Image(2), ""},
	} {
		rt.Equal(t, name+", in admission", hold.ForNewTemplate(c.View(), c.Plan()).Awaits, c.want)
		c.Begin().Settle()
		rt.Equal(t, name+", in the watcher", hold.ForRelease(c.View(), c.Plan()).Awaits, c.want)
	}
	passed := steppedBack().Deploy(2).Pass("migrate")
	rt.Equal(t, "after the pass", hold.ForRelease(passed.View(), passed.Plan()).Awaits, "")
}

func TestTheWatcherKeepsThePinUntilThePass(t *testing.T) {
	serving := func(settings ...string) *rt.Workload { return upgrade(settings...).Pod("old", "h1") }
	adopted := rt.Deployment().Install()
	adopted.History.Head().Spec.Adopted = true
	for name, c := range map[string]struct {
		*rt.Workload
		want string
	}{
		"held":                  {serving("pre=migrate"), "Held pinned"},
		"held at zero replicas": {upgrade("pre=migrate"), "Held pinned"},
		"pinned by admission":   {rt.Deployment("hold=x").Install().Image(2).Begin(), "Held pinned"},
		"failed":                {serving("pre=migrate").Fail("migrate"), "Failed pinned"},
		"passed":                {serving("pre=migrate", "hold=x").Pass("migrate"), "Deploying"},
		"failed after the pass": {serving("post=smoke").Live().Fail("smoke"), "Failed"},
		"succeeded":             {serving().Live(), "Succeeded"},
		"adopted":               {adopted, ""},
	} {
		annotations := hold.ForRelease(c.View(), c.Plan())
		rt.Equal(t, name, describe(annotations, c.View()), c.want)
		rt.Equal(t, name+": it has a reason", annotations.Reason != "", annotations.Status == "Failed")
	}
}

func TestAHoldLastsUntilAControllerThatCreatesPodsHasSeenTheRevert(t *testing.T) {
	const lagging = "{metadata: {generation: 9}}"
	reverted := func(kind string) *rt.Workload {
		return rt.New(kind, "web", "pre=migrate").Install().Deploy(2).Deploy(1)
	}
	for name, c := range map[string]struct {
		*rt.Workload
		want string
	}{
		"in the revert's write": {reverted("DaemonSet").Set("hold=failed"), "Held pinned h1"},
		"not seen yet":          {pin(reverted("StatefulSet")).Edit(lagging), "Held pinned h1"},
		"seen":                  {pin(reverted("StatefulSet")), "Deploying "},
		"not held before":       {reverted("StatefulSet").Edit(lagging), "Deploying "},
		"a Deployment":          {pin(reverted("Deployment")).Edit(lagging), "Deploying "},
	} {
		got := hold.ForRelease(c.View(), c.Plan())
		rt.Equal(t, name, describe(got, c.View())+" "+got.Passed, c.want)
	}
}

func TestOnlyGoodNewsThatMovesNoPinIsWrittenLater(t *testing.T) {
	for name, c := range map[string]struct {
		*rt.Workload
		needed, later bool
	}{
		"up to date":   {upgrade("status=Deploying"), false, true},
		"succeeded":    {upgrade("status=Deploying").Live(), true, true},
		"failed":       {upgrade("status=Deploying").Wait(time.Hour), true, false},
		"a pin to end": {upgrade("status=Held", "hold=x", "strategy={}"), true, false},
		"a stray pin":  {upgrade("status=Deploying", "strategy={}"), true, false},
	} {
		want := hold.ForRelease(c.View(), c.Plan())
		rt.Equal(t, name+": needed", hold.NeedsWrite(c.Around.Workload, want), c.needed)
		rt.Equal(t, name+": later", hold.CanDefer(c.View(), want), c.later)
	}
}

func TestOnlyGoodNews(t *testing.T) {
	held, deploying := hold.Annotations{Status: "Held"}, hold.Annotations{Status: "Deploying"}
	succeeded := hold.Annotations{Status: "Succeeded"}
	for name, c := range map[string]struct {
		have, want hold.Annotations
		good       bool
	}{
		"passed":          {held, deploying, true},
		"succeeded":       {deploying, succeeded, true},
		"held again":      {succeeded, held, false},
		"failed":          {deploying, hold.Annotations{Status: "Failed"}, false},
		"a pin is lifted": {hold.Annotations{Status: "Held", Hold: "next"}, deploying, false},
		"rolled back":     {deploying, hold.Annotations{Status: "Succeeded", RolledBack: "smoke failed"}, false},
	} {
		rt.Equal(t, name, hold.OnlyProgress(c.have, c.want), c.good)
	}
}

func TestOnlyAWorkloadWithAReferentIsPinnedAhead(t *testing.T) {
	const referring = "{spec: {workloadRef: {kind: Deployment, name: web}}}"
	for name, c := range map[string]struct {
		*rt.Workload
		want bool
	}{
		"its own template": {rt.Canary("hold=next"), false},
		"not pinned":       {rt.Canary().Edit(referring), false},
		"pinned":           {rt.Canary("hold=next").Edit(referring), true},
	} {
		rt.Equal(t, name, hold.PinnedAhead(c.View()), c.want)
	}
}

func TestAHoldListsTheRevisionsThatMayRunWhereNoReplicaSetIsKeptEmpty(t *testing.T) {
	twice := func(kind string) *rt.Workload {
		return rt.New(kind, "web", "pre=migrate").Install().Deploy(2).Pass("migrate")
	}
	for name, c := range map[string]struct {
		*rt.Workload
		want string
	}{
		"a first install":             {rt.New("StatefulSet", "web", "pre=migrate").Deploy(1), ""},
		"the latest first":            {twice("StatefulSet").Live().Deploy(3), "h2 h1"},
		"not if it never came up":     {twice("DaemonSet").Wait(time.Hour).Deploy(3), "h1 h2"},
		"not one that has not passed": {twice("DaemonSet").Live().Deploy(3).Fail("migrate").Deploy(4), "h2 h1"},
		"a Deployment":                {twice("Deployment").Live().Deploy(3), ""},
		"no hold":                     {twice("StatefulSet"), ""},
	} {
		rt.Equal(t, name, hold.ForRelease(c.View(), c.Plan()).Passed, c.want)
	}
}

func TestAFailureAfterThePassOverwritesTheHoldThatAReplicaSetHasCopied(t *testing.T) {
	for status, want := range map[string]bool{"Failed": true, "Succeeded": false} {
		obj := rt.Deployment("hold=x").Around.Workload.Object()
		hold.Annotations{Status: status}.Set(obj)
		value, kept := obj.GetAnnotations()[v1alpha1.HoldAnnotation]
		rt.Equal(t, status, kept && value == "", want)
	}
}

func TestARefusedReleaseShowsAsAFailureUntilOneBegins(t *testing.T) {
	w := rt.Deployment("pre=migrate").Install().Image(2)
	refused := hold.ForNewTemplate(w.View(), w.Plan()).WithRefusal(errors.New("exceeded quota"))
	refused.Set(w.Around.Workload.Object())
	rt.Contains(t, "what tools are told", hold.OverrideFor(w.Around.Workload, rt.Start).Message, "exceeded quota")
	rt.Equal(t, "it stays held", refused.Hold, w.View().Digest)
	rt.Equal(t, "another edit", refused.WithoutRollback(), refused)
	rt.Equal(t, "afterwards", hold.ForRelease(w.Deploy(2).View(), w.Plan()).ShowFailure(), false)
}
