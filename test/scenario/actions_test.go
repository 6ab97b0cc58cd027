package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func mayOnly(verbs string) string {
	return "{apiGroups: [bookend.dev], resources: [releases], verbs: [get, list, watch, patch, " + verbs + "]}"
}

func TestRetryRunsOnlyWhatFailed(t *testing.T) {
	s := parallel(t)
	s.Task("one")
	s.Task("two")
	web := h.Workload{Annotations: h.Pre("one, two")}
	s.Always("one", 0)
	s.Deploy(web)
	call := s.Call("two")
	h.Contains(t, s.Bookend(1, "retry", web.Target()), "the release is Held, not Failed")
	call.Exit(1)
	s.AwaitState(web, 1, "Failed")
	template := s.Field(web, ".spec.template")

	s.Bookend(0, "retry", "Deploy", "WEB", "--reason", "the database is back")
	again := s.Call("two")
	again.Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	h.Equal(t, "runs of one, attempt of two, releases", []int{
		s.Runs("one"), again.Attempt, len(s.Releases(web)),
	}, []int{1, 2, 1})
	h.Equal(t, "template", s.Field(web, ".spec.template"), template)
	action := s.AwaitEvents(web, 1, subject.ReleaseRetried).Typed(subject.ReleaseRetried)[0].Data.GetAction()
	h.Equal(t, "actor and reason", []string{action.GetActor(), action.GetReason()},
		[]string{"admin", "the database is back"})
}

func TestAUserWhoMayOnlyRetryCanDoNothingElse(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Always("migrate", 1)
	s.Deploy(web)
	rel := "releases.bookend.dev/" + s.AwaitState(web, 1, "Failed").Name
	oncall := s.User("oncall", mayOnly("retry"))

	for _, verb := range []string{"skip", "unhold"} {
		h.Contains(t, s.Bookend(1, verb, web.Target(), oncall), fmt.Sprintf("oncall lacks the RBAC verb %q", verb))
	}
	patch := func(change string, flags ...string) string {
		out, _ := s.TryKubectl("", append([]string{oncall, "patch", rel, "--type=merge", "-p", change}, flags...)...)
		return out
	}
	const admit = `{"status":{"admitted":true,"state":"Succeeded"}}`
	h.Contains(t, patch(admit, "--subresource=status"), "Forbidden")
	h.Contains(t, patch(admit), "no change")
	h.Contains(t, patch(`{"spec":{"adopted":true}}`), "spec cannot change")
	h.Contains(t, patch(`{"metadata":{"ownerReferences":null}}`), `lacks the RBAC verb "delete"`)
	for _, verb := range []string{"approve", "reject", "run"} {
		h.Contains(t, patch(`{"spec":{"actions":[{"type":"`+verb+`"}]}}`), fmt.Sprintf("lacks the RBAC verb %q", verb))
	}
	h.Contains(t, patch(`{"spec":{"actions":[{"type":"retry","steps":["pre/migrate"],"actor":"somebody-else"}]}}`),
		"patched")
	h.Contains(t, patch(`{"spec":{"actions":[{"type":"skip"}]}}`), "spec cannot change")

	h.Equal(t, "actor", s.AwaitEvents(web, 1, subject.ReleaseActed,
		subject.ReleaseFailed).Typed(subject.ReleaseActed)[0].Data.GetAction().GetActor(), "oncall")
	s.AwaitRelease(web, 1, func(r *v1alpha1.ReleaseStatus) error {
		return h.Differ("steps", r.Steps, []string{"pre/migrate@2"})
	})
	s.AwaitState(web, 1, "Failed")
	s.Bookend(0, "retry", web.Target(), oncall)
	s.AwaitHeld(web, 1)
}

func TestSkipGoesOnWithoutAFailedTask(t *testing.T) {
	s := parallel(t)
	s.Task("smoke")
	web := h.Workload{Annotations: map[string]string{"post": "smoke"}}
	s.Always("smoke", 1)
	s.Deploy(web)
	s.AwaitState(web, 1, "Failed")
	h.Contains(t, s.Bookend(1, "skip", web.Target(), "--task=other"), "no unfinished or failed task named other")
	s.Bookend(0, "skip", web.Target(), "--task= Smoke", "--reason=flaky", s.User("lead", mayOnly("skip")))
	h.Equal(t, "message", h.TaskOf(s.AwaitState(web, 1, "Succeeded"), "smoke").Message, "skipped by lead: flaky")
}

func TestSkipNextAppliesOnceAndExpires(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Bookend(0, "skip", web.Target(), "--next", "--expires=1h", "--reason=hotfix")
	s.Deploy(web.WithTag(2))
	h.Equal(t, "state", h.TaskOf(s.AwaitState(web, 2, "Succeeded"), "migrate").State, v1alpha1.TaskSkipped)

	s.Deploy(web.WithTag(3))
	s.Call("migrate").Exit(0)
	s.Bookend(0, "skip", web.Target(), "--next", "--expires=1ns")
	s.Deploy(web.WithTag(4))
	h.Equal(t, "image", s.Call("migrate").Image, lab.Busybox(4))
}

func TestAnApprovalWaitsForAPerson(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("sign-off", "approval: {}"))
	web := h.Workload{Annotations: h.Pre("sign-off")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", "waiting for approval of pre task sign-off")
	s.Bookend(0, "reject", web.Target(), "--reason=change freeze")
	s.AwaitState(web, 1, "Failed", "rejected by admin: change freeze")
	s.AwaitHeld(web, 1)

	s.Bookend(0, "retry", web.Target())
	s.Bookend(0, "approve", web.Target(), s.User("manager", mayOnly("approve")))
	h.Equal(t, "message", h.TaskOf(s.AwaitState(web, 1, "Succeeded"), "sign-off").Message, "approved by manager")
}

func TestUnholdLetsOneReleaseThrough(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Spec: "strategy: {type: Recreate}"}
	s.Install(web)
	web.Annotations = h.Pre("absent")
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Held", "absent")
	s.Bookend(0, "unhold", web.Target(), "--reason=done by hand")
	s.AwaitState(web, 2, "Succeeded")
	h.Equal(t, "strategy", s.Field(web, ".spec.strategy"), `{"type":"Recreate"}`)
}

func clusterTask(s *h.Space, name string, fields ...string) {
	s.T.Helper()
	s.Apply(strings.Replace(h.TaskManifest(name, fields...), "kind: Task", "kind: ClusterTask", 1))
}

func attach(s *h.Space, more string) string {
	return "attach: {phase: pre, namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: " + s.Name + "}}, " +
		more + "}"
}

func TestAClusterTaskIsListedOrAttachesItself(t *testing.T) {
	s := parallel(t)
	clusterTask(s, "shared", s.Exec())
	clusterTask(s, "shadowed", "approval: {}")
	s.Task("shadowed")
	clusterTask(s, "attached", s.Exec(), attach(s, ""))
	clusterTask(s, "elsewhere", s.Exec(), attach(s, "workloadSelector: {matchLabels: {tier: db}}"))
	s.Install(h.Workload{Annotations: h.Pre("shared, shadowed")}, "shared", "shadowed", "attached")
	h.Equal(t, "runs", []int{
		s.Runs("shared"), s.Runs("shadowed"), s.Runs("attached"), s.Runs("elsewhere"),
	}, []int{1, 1, 1, 0})
}

func TestAnEnforcedTaskRunsFirstAndCannotBeShadowedOrWeakened(t *testing.T) {
	t.Parallel()
	s := world.SpaceWith(t, map[string]string{v1alpha1.EnabledLabel: "true", v1alpha1.ModeKey: "advisory"})
	clusterTask(s, "policy", s.Exec(), attach(s, ""), "enforced: true")
	s.Apply(h.TaskManifest("policy", "approval: {}", "mode: non-blocking"))
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate, policy:non-blocking")}
	s.Deploy(web)
	s.Call("policy").Exit(1)
	s.AwaitState(web, 1, "Failed", "policy")
	h.Equal(t, "runs of migrate", s.Runs("migrate"), 0)

	lead := s.User("lead", mayOnly("skip, unhold"))
	h.Contains(t, s.Bookend(1, "skip", web.Target(), lead), "task policy is enforced")
	h.Contains(t, s.Bookend(1, "unhold", web.Target(), lead), "task policy is enforced")
	h.Contains(t, s.Bookend(1, "skip", web.Target(), "--enforced", lead), `lacks the RBAC verb "skip-enforced"`)
	s.Bookend(0, "skip", web.Target(), "--enforced", "--task=policy", s.User("security", mayOnly("skip, skip-enforced")))
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
}
