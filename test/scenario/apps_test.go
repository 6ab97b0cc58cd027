package scenario

import (
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func awaitAll(s *h.Space, members []h.Workload, number int32, state v1alpha1.State, parts ...string) {
	s.T.Helper()
	for _, w := range members {
		s.AwaitState(w, number, state, parts...)
	}
}

// installShop gives the app a first release in which every task passes, and leaves later calls to the test.
func installShop(s *h.Space, fields ...string) {
	s.T.Helper()
	for _, task := range []string{"migrate", "smoke", "promote", "page"} {
		s.Task(task)
		s.Always(task, 0)
		defer s.Manual(task)
	}
	s.App(append(fields, "workloads: [api, statefulset/db, web]")...)
	s.DeployAll(h.Members(1))
	awaitAll(s, h.Members(1), 1, "Succeeded")
	s.Bookend(0, "wait", "app/shop")
}

func TestAnAppRunsOneMigrationAndItsPromotionLast(t *testing.T) {
	s := parallel(t)
	installShop(s, "pre: [migrate]", "post: [smoke]", "promotion: [promote]")
	h.Equal(t, "runs", []int{s.Runs("migrate"), s.Runs("smoke"), s.Runs("promote")}, []int{1, 1, 1})

	members := h.Members(2)
	s.Task("own")
	members[2].Annotations["post"] = "own"
	s.DeployAll(members)
	migrate := s.Call("migrate")
	h.Equal(t, "context", []string{migrate.Kind, migrate.Workload, migrate.Image}, []string{"App", "shop", lab.Busybox(2)})
	awaitAll(s, members, 2, "Held", "waiting for app shop: pre task migrate")
	h.Contains(t, s.Bookend(0, "status", "app/shop"), "deployment/api", "statefulset/db", "rollout/web")
	for _, w := range members {
		s.AwaitReady(w, 1, 1)
	}

	migrate.Exit(0)
	own := s.Call("own")
	s.AwaitState(h.Shop, 2, "Deploying", "waiting for rollout/web to succeed")
	own.Exit(0)
	smoke := s.Call("smoke")
	h.Equal(t, "promotions so far", s.Runs("promote"), 1)
	smoke.Exit(0)
	s.Call("promote").Exit(0)
	s.Bookend(0, "wait", "app/shop", "--version=v2")
	h.Equal(t, "migrations", s.Runs("migrate"), 2)

	s.AwaitEvents(h.Shop, 2, subject.AppJoined, subject.AppJoined, subject.AppJoined, subject.ReleaseSucceeded)
	h.Check(t, s.Events().Gap())
	h.Contains(t, s.Bookend(0, append([]string{"replay", "app/shop"}, s.NATSFlags...)...), "app.joined",
		"promotion promote: succeeded")
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}

func TestAFailedAppTaskHoldsEveryMemberUntilARetryOrAFix(t *testing.T) {
	s := parallel(t)
	installShop(s, "pre: [migrate]", "onFailure: [page]")
	s.DeployAll(h.Members(2))
	s.Call("migrate").Exit(3)
	awaitAll(s, h.Members(2), 2, "Failed", "app/shop failed: pre task migrate failed: exit code 3")
	page := s.Call("page")
	h.Contains(t, page.Failure, "migrate")
	page.Exit(0)
	s.Always("page", 0)
	for _, w := range h.Members(2) {
		s.AwaitReady(w, 1, 1)
		h.Equal(t, "running new pods", len(s.Pods(w, 2)), len(s.Pods(w, 2).Gated()))
	}

	s.Bookend(0, "retry", "app/shop")
	call := s.Call("migrate")
	awaitAll(s, h.Members(2), 2, "Held")
	call.Exit(3)
	s.Bookend(2, "wait", "app/shop")

	s.DeployAll(h.Members(3))
	call = s.Call("migrate")
	awaitAll(s, h.Members(3), 3, "Held", "pre task migrate")
	call.Exit(0)
	awaitAll(s, h.Members(3), 3, "Succeeded")
	s.AwaitState(h.Shop, 3, "Succeeded")
	h.Equal(t, "migrations", s.Runs("migrate"), 4)
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}

func TestANonBlockingAppTaskDelaysNoMember(t *testing.T) {
	s := parallel(t)
	installShop(s, "pre: ['migrate:non-blocking']")
	s.DeployAll(h.Members(2))
	call := s.Call("migrate")
	awaitAll(s, h.Members(2), 2, "Succeeded")
	call.Exit(0)
	h.Equal(t, "migrations", s.Runs("migrate"), 2)
}

func TestALateMemberReusesTheResultAndOneThatChangesAgainDoesNot(t *testing.T) {
	s := parallel(t)
	installShop(s, "pre: [migrate]", "post: [smoke]")
	s.Always("smoke", 0)
	members := h.Members(2)
	s.Deploy(members[0])
	s.Call("migrate").Exit(0)
	s.AwaitState(h.Shop, 2, "Succeeded")

	s.Deploy(members[1])
	s.AwaitState(members[1], 2, "Succeeded")
	h.Equal(t, "the migration", h.TaskOf(s.AwaitState(h.Shop, 3, "Succeeded"), "migrate").Message,
		"nothing has changed that it would run for")
	h.Equal(t, "runs", []int{s.Runs("migrate"), s.Runs("smoke")}, []int{2, 3})

	s.Deploy(members[0].WithTag(3))
	h.Equal(t, "image", s.Call("migrate").Image, lab.Busybox(3))
}

func TestAMembersFailureFailsTheAppUntilItIsMended(t *testing.T) {
	s := parallel(t)
	installShop(s, "post: [smoke]")
	s.Task("own")
	api := h.Members(2)[0]
	api.Annotations["pre"] = "own"
	s.Deploy(api)
	s.Call("own").Exit(1)
	s.AwaitState(h.Shop, 2, "Failed", "deployment/api failed: pre task own failed")

	s.Bookend(0, "skip", api.Target())
	s.Call("smoke").Exit(0)
	s.AwaitState(h.Shop, 2, "Succeeded")
}

func TestAMissingAppIsNamedAndUsedWhenItTurnsUp(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	api := h.Members(1)[0]
	s.Deploy(api)
	s.AwaitState(api, 1, "Held", "waiting for app shop: there is no App of that name")
	h.Contains(t, s.Bookend(2, append([]string{"doctor"}, s.NATSFlags...)...), "its app shop is unknown")
	s.App("pre: [migrate]")
	s.Call("migrate").Exit(0)
	s.AwaitState(h.Shop, 1, "Succeeded")

	s.Kubectl("delete", "app.bookend.dev/shop")
	s.AwaitEvents(h.Shop, 1, subject.WorkloadDeleted)
	s.Await("its Releases to go", func() error { return h.Differ("Releases", len(s.Releases(h.Shop)), 0) })
}
