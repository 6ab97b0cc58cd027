package triage_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

func upgrade(settings ...string) *rt.Workload {
	return rt.Deployment().Install().Set(settings...).Deploy(2)
}

func failed() *rt.Workload { return upgrade("pre=migrate").Fail("migrate") }

func TestTheOriginOfAFailure(t *testing.T) {
	named := func(name, status string) *v1alpha1.Release {
		return rt.YAML[v1alpha1.Release](fmt.Sprintf(
			"{metadata: {name: %s}, spec: {workload: {kind: Deployment, name: %[1]s}, "+
				"template: {images: [{image: '%[1]s:1'}]}}, status: {state: Failed, %s}}", name, status))
	}
	all := release.History{
		named("api", "reason: TaskFailed"), named("web", "reason: AppFailed"),
		named("shop", "reason: MemberFailed, members: [{release: api}, {release: web}]"),
		named("canary", "reason: ReferentFailed, blocker: {workload: deployment/api}"), named("lone", "reason: AppFailed"),
	}
	for name, want := range map[string]string{"api": "api", "web": "api", "shop": "api", "canary": "api", "lone": "lone"} {
		rt.Equal(t, name, triage.Origin(all.Named(name), all).Name, want)
	}
	rt.Equal(t, "the app", triage.AppOf(all.Named("web"), all).Name, "shop")
}

func TestWhichReleaseARollbackUndid(t *testing.T) {
	for name, c := range map[string]struct {
		w    *rt.Workload
		want bool
	}{
		"a failure": {failed().Deploy(1), true}, "a hold": {upgrade("pre=migrate").Deploy(1), true},
		"no rollback": {failed(), false}, "a fix": {failed().Deploy(3), false},
		"a success": {upgrade().Live().Deploy(1), false},
	} {
		rt.Equal(t, name, triage.Undone(c.w.History) == c.w.History[1], c.want)
	}
}

func TestTheImagesBeforeAreThoseThatWereLive(t *testing.T) {
	for want, w := range map[string]*rt.Workload{
		"[{app app:1}]": failed().Act("skip").Deploy(3), "[{app app:2}]": failed().Act("skip").Live().Deploy(3),
		"[]": rt.Deployment().Deploy(1).Deploy(2),
	} {
		rt.Equal(t, "images", fmt.Sprint(triage.ImagesBefore(w.Status())), want)
	}
}

func TestWhoseOutputToReadAndWhatToOffer(t *testing.T) {
	for want, w := range map[string]*rt.Workload{
		"migrate; retry skip migrate":         failed(),
		"migratescan; skip migrate skip scan": upgrade("pre=migrate, scan"),
		"; approve ask reject ask skip ask":   upgrade("pre=ask"),
		"review; retry skip review--enforced": upgrade("review").Act("reject"),
		"; retry skip smoke dismiss":          rolledBack(),
		";":                                   upgrade().Live(),
	} {
		var got string
		for _, task := range triage.Suspects(w.History.Head()) {
			got += task.Name
		}
		got += ";"
		for _, a := range triage.Offers(w.History.Head()) {
			got += " " + strings.TrimSpace(string(a.Type)+" "+a.Task+map[bool]string{true: "--enforced"}[a.Enforced])
		}
		rt.Equal(t, "suspects and offers", got, want)
	}
}

func rolledBack() *rt.Workload {
	return upgrade("post=smoke", "rollback=true").Live().Fail("smoke").RollBack(1).Live()
}

func TestAnActionSaysBeforehandWhatItDoes(t *testing.T) {
	unhold, skip := v1alpha1.Action{Type: v1alpha1.ActionUnhold}, v1alpha1.Action{Type: v1alpha1.ActionSkip}
	ahead := v1alpha1.Action{Type: v1alpha1.ActionSkip, NextUntil: &metav1.Time{}}
	for _, c := range []struct {
		*rt.Workload
		v1alpha1.Action
		tasks []string
		want  string
	}{
		{failed(), unhold, nil, "This passes over pre task migrate, which failed"},
		{upgrade("pre=ask"), unhold, nil, "pre task ask, which waits for approval"},
		{upgrade("pre=migrate,seed"), unhold, nil, "has not ended; This passes over pre task seed, which has not run"},
		{upgrade("app=shop"), unhold, nil, "the tasks of app shop"},
		{upgrade("pre=hours,scan,migrate"), skip, []string{"hours", "scan"}, "closed"},
		{upgrade("pre=migrate").Runs("migrate").Deploy(3), skip, nil, "of release #2, which has not ended"},
		{rolledBack(), skip, nil, "The failed template returns, and passes over task smoke"},
		{failed(), ahead, nil, "a migration too"},
	} {
		p, err := triage.Propose(c.History.Head(), c.Action, c.tasks...)
		rt.Contains(t, "its effects", strings.Join(p.Effects, "; ")+rt.Message(err), c.want)
		rt.Equal(t, "the refusal", rt.Message(decide.Refusal(c.History.Head(), p.Action)), "")
	}
}

func TestANewTemplateWarnsOfTheApprovalsThatItLoses(t *testing.T) {
	w := upgrade("pre=ask, migrate")
	rt.Equal(t, "with none", len(triage.LostApprovals(w.History.Head())), 0)
	rt.Contains(t, "with one", triage.LostApprovals(w.Act("approve @ana").History.Head())[0], "which ana approved")
	rt.Equal(t, "after the pass", len(triage.LostApprovals(w.Pass("migrate").History.Head())), 0)
}

func TestWhatServesAndWhatWaitsBehindIt(t *testing.T) {
	for want, w := range map[string]*rt.Workload{
		"[app:1] 0s [app:2]": failed(),
		"[app:2] 1s []":      upgrade().Wait(time.Second).Live().Wait(time.Hour).Restart().Live(),
		"[app:1] 2s []":      upgrade().Live().Wait(2 * time.Second).Deploy(1).Live(),
	} {
		s := triage.ServingOf(w.History)
		rt.Equal(t, "serving", fmt.Sprint(s.Images, s.Since.Sub(rt.Start), s.Next), want)
	}
	stopped := rt.Deployment().Install().Recreating().Set("mid=migrate").Deploy(2).Stopped()
	rt.Equal(t, "during a mid task", triage.ServingOf(stopped.History), triage.Serving{Next: []string{"app:2"}})
}

func TestWhatNeedsAPerson(t *testing.T) {
	for want, w := range map[string]*rt.Workload{
		"failed": failed(), "approval": upgrade("pre=ask"), "held": upgrade("pre=migrate"), "rolled back": rolledBack(),
		"paused": upgrade().See(&pb.Observation{Paused: true, AwaitsPerson: true}),
		"":       upgrade().See(&pb.Observation{Paused: true}),
	} {
		rt.Equal(t, "it needs", triage.Needs(w.Status()), want)
	}
}

func TestStepsAreInTheOrderInWhichTheyHappened(t *testing.T) {
	var got []string
	w := upgrade("pre=migrate", "post=smoke").Pass("migrate").Wait(time.Second).Live().Wait(time.Second).Fail("smoke")
	for _, step := range triage.Steps(w.History.Head()) {
		what, _, _ := strings.Cut(step.What, ":")
		got = append(got, what)
	}
	rt.Equal(t, "steps", got, []string{"pre task migrate succeeded", "passed", "live", "post task smoke failed"})
}

func TestAnEarlierReleaseHearsOfItsAttemptFromTheNext(t *testing.T) {
	w := upgrade("pre=migrate").Runs("migrate").Deploy(3)
	state := func() v1alpha1.TaskState { return triage.UpToDate(w.History[1], w.History).Status.Tasks[0].State }
	rt.Equal(t, "while it runs", state(), v1alpha1.TaskRunning)
	w.Pass("migrate")
	rt.Equal(t, "when it has ended", state(), "Ended")
}

func TestASkipKeepsTheOutputOfTheAttemptThatFailed(t *testing.T) {
	w := rt.Deployment("pre=migrate").Install().Deploy(2).Fail("migrate")
	failed := w.Status().Tasks[0].RunID
	last := triage.LastRun(w.Act("skip").Status().Tasks[0])
	rt.Equal(t, "the attempt", last.RunID, failed)
	rt.Equal(t, "it has output", triage.HasOutput(last), true)
}
