package scenario

import (
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// freeze closes the namespace to every release from now on.
func freeze(s *h.Space) {
	s.T.Helper()
	clusterTask(s, s.Name, attach(s, ""), "enforced: true", "window: {deny: [{start: 2020-01-01, end: "+
		time.Now().AddDate(1, 0, 0).Format(time.DateOnly)+"}]}")
}

func TestSkippingAFailedBackupStillMigratesAndARunMakesUpForIt(t *testing.T) {
	s := parallel(t)
	s.Task("backup", "logTail: 1", "lock: db")
	s.Task("migrate", "after: [backup]")
	s.Apply(h.TaskManifest("review", "approval: {}", "after: [migrate]"))
	web := h.Workload{Annotations: h.Pre("backup, migrate, review")}
	s.Deploy(web)
	s.Call("backup").Exit(1)
	s.AwaitState(web, 1, "Failed")
	out := s.Bookend(0, "skip", web.Target())
	h.Contains(t, out, "This passes over pre task backup, which failed", lab.Busybox(1))
	h.Equal(t, "it passes over more: "+out, strings.Count(out, "This passes over"), 1)
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Held", "approval", "(skipped: backup)")
	s.Bookend(0, "approve", web.Target())
	s.AwaitEvents(web, 1, subject.ReleaseSucceeded)
	for _, shown := range []string{s.Kubectl("get", "bkrel"), s.Bookend(0, "status"), withNATS(s, 0, "history")} {
		h.Contains(t, shown, "pre task backup was skipped by admin")
	}

	h.Contains(t, s.Bookend(1, "run", web.Target(), "--task=backup", s.User("dev", mayOnly("skip"))), `verb "run"`)
	h.Contains(t, s.Bookend(1, "run", web.Target(), "--task=bakcup"), "no task named bakcup")
	h.Contains(t, s.Bookend(2, "run", web.Target(), "--task=review"), "only a job, exec, http or metric task")
	s.Always("backup", 3)
	h.Contains(t, withNATS(s, 2, "run", web.Target(), "--task=backup"), "did not pass: exit code 3")
	s.Manual("backup")

	other := h.Workload{Name: "other", Annotations: h.Pre("backup")}
	s.Deploy(other)
	holder := s.Call("backup")
	run := background(s, append([]string{"run", web.Target(), "--task= Backup", "--reason=late"}, s.NATSFlags...)...)
	s.AwaitOutput(run, "it waits", "lock")
	holder.Exit(0)
	s.Call("backup").Exit(0, "dumped 7 tables\n")
	h.Equal(t, "the exit code", s.AwaitExit(run), 0)
	h.Contains(t, run.Output(), "dumped 7 tables")
	h.Equal(t, "warnings", len(s.AwaitState(web, 1, "Succeeded").Status.Warnings), 0)
	s.Await("the history", func() error { return h.Lacks(withNATS(s, 0, "history", web.Target()), "by admin: late") })
	h.Contains(t, withNATS(s, 0, "replay", web.Target()), "manual")
	s.VerifyReplay(web, 1)
}

func TestSkipsForTheNextReleaseAddUp(t *testing.T) {
	s := parallel(t)
	for _, task := range []string{"a", "b", "c", "migrate"} {
		s.Task(task)
	}
	web := h.Workload{Annotations: h.Pre("a, b, c, migrate")}
	s.Install(web, "a", "b", "c", "migrate")
	s.Bookend(0, "skip", web.Target(), "--next", "--task=a, B,")
	s.Bookend(0, "skip", web.Target(), "--next", "--task=c")
	s.Release(web.WithTag(2), 2)
	h.Equal(t, "runs", []int{s.Runs("a"), s.Runs("b"), s.Runs("c")}, []int{1, 1, 1})
}

func TestTheRecipeForAHotfixPassesAFreezeAndMigrates(t *testing.T) {
	s := parallel(t)
	s.BindRoles()
	dev, onCall := s.Member("dev", "developers"), s.Member("ona", "on-call")
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	freeze(s)
	hotfix := strings.Fields(strings.Replace(h.Blocks(t, lab.Repo("docs", "recipes.md"))[0].Text, "-n shop", "", 1))[1:]
	h.Contains(t, s.Bookend(1, append(hotfix, dev)...), `dev lacks the RBAC verb "skip"`)
	h.Contains(t, s.Bookend(0, append(hotfix, onCall)...), "its enforced pre tasks, and runs the others")
	s.Release(web.WithTag(2), 2)
	s.AwaitState(web, 2, "Succeeded", "was skipped by ona: INC-77")

	s.Deploy(web.WithTag(3))
	s.AwaitState(web, 3, "Held", "frozen")
	h.Contains(t, s.Bookend(0, "status"), "SERVING", lab.Busybox(2), lab.Busybox(3))
	s.Bookend(0, "skip", web.Target(), "--policy", onCall)
	s.Call("migrate").Exit(1)
	s.AwaitState(web, 3, "Failed")
	s.Bookend(0, "retry", web.Target(), dev)
	s.Call("migrate").Exit(0)
	s.VerifyReplay(web, 3)
}

func TestAHotfixOfAnAppPassesItsMembersFreeze(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	s.App("pre: [migrate]")
	freeze(s)
	members := h.Members(1)
	s.DeployAll(members)
	for _, member := range members {
		s.AwaitState(member, 1, "Held", "frozen")
	}
	s.AwaitState(h.Shop, 1, "Preparing", "enforced")
	s.Bookend(0, "skip", "app/shop", "--policy")
	s.Call("migrate").Exit(0)
	s.AwaitState(h.Shop, 1, "Succeeded")
	h.Contains(t, s.Bookend(1, "skip", members[0].Target(), "--next", "--task=migrate"), "so name app/shop")
}

func TestAnApprovalOfAnAppIsForEveryImageThatItShows(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("review", "approval: {}"))
	s.App("pre: [review]")
	members := h.Members(1)[:2]
	members[1].Tag = 2
	s.DeployAll(members)
	for _, member := range members {
		s.AwaitHeld(member, member.Tag)
	}
	s.Await("both members", func() error {
		return h.Lacks(s.Bookend(0, "status", "--awaiting"), lab.Busybox(1), lab.Busybox(2))
	})
	h.Contains(t, s.Bookend(1, "approve", "app/shop", "--image="+lab.Busybox(1)), "also brings the image "+lab.Busybox(2))
	s.Bookend(0, "approve", "app/shop", "--image="+lab.Busybox(1), "--image="+lab.Busybox(2))
	s.AwaitReady(members[1], 2, 1)
}

func TestADeveloperWithTheRoleEditServesThemselves(t *testing.T) {
	s := parallel(t)
	s.BindRoles()
	dev := s.Member("dev", "developers")
	s.Task("migrate", "logTail: 1")
	clusterTask(s, s.Name, s.Exec(), attach(s, ""))
	s.Always(s.Name, 0)
	web := h.Workload{Annotations: h.Pre("migrate"), PodAnnotations: "bookend.dev/pre: migrate"}
	s.Install(web, "migrate")
	h.Contains(t, h.CLI(t, 0, "doctor", dev), "You may not look in every namespace")
	out, err := s.TryKubectl(web.WithTag(2).YAML(), dev, "apply", "--server-side", "--force-conflicts", "-f", "-")
	h.Check(t, err)
	h.Equal(t, "a copied annotation is warned of: "+out, strings.Contains(out, "pod template"), false)
	s.Call("migrate").Exit(3)
	s.AwaitField(web, h.StatusPath, "Failed")
	h.Contains(t, h.CLI(t, 0, "status", web.Target(), dev), "exit code 3", "To try again: bookend retry")
	h.Contains(t, h.CLI(t, 0, "logs", web.Target(), dev), "NATS, which you may not read")
	h.Contains(t, h.CLI(t, 0, "history", dev), "only the Releases that the cluster keeps", "#1", "#2", "exit code 3")
	h.Contains(t, h.CLI(t, 0, "plan", web.Target(), dev), "migrate", "leaves out what you may not list")
	again, err := s.TryKubectl(web.WithTag(2).YAML(), dev, "apply", "--server-side", "-f", "-")
	h.Check(t, err)
	h.Contains(t, again, "bookend retry deployment/web")
}
