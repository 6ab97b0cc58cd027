package triage_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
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
	rt.Equal(t, "its images", triage.Images(all.Named("shop"), all), []string{"shop:1", "api:1", "web:1"})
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
		"migrate; retry skip":           failed(),
		"migrate; skip":                 upgrade("pre=migrate").Runs("migrate"),
		"; approve ask reject ask skip": upgrade("pre=ask"),
		"review; retry skip --enforced": upgrade("review").Act("reject"),
		";":                             upgrade().Live(),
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

func TestAnUnholdSaysWhatItPassesOver(t *testing.T) {
	for want, w := range map[string]*rt.Workload{
		"pre task migrate, which failed": failed(), "pre task ask, which was not approved": upgrade("pre=ask"),
		"which has not ended; pre task seed, which has not run": upgrade("pre=migrate,seed"),
		"the pre tasks of app shop":                             upgrade("app=shop"),
	} {
		before := w.History.Head().DeepCopy()
		rt.Contains(t, "passed over", strings.Join(triage.PassedOver(before, w.Act("unhold").History.Head()), "; "), want)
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
