package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func withNATS(s *h.Space, code int, args ...string) string {
	s.T.Helper()
	return s.Bookend(code, append(args, s.NATSFlags...)...)
}

func TestAnApprovalNamesWhatItApproves(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("review", "approval: {}"))
	web := h.Workload{Annotations: h.Pre("review")}
	for i, tag := range []int{4, 5} {
		s.Deploy(web.WithTag(tag))
		s.AwaitState(web, int32(i+1), "Held", "approval")
	}
	h.Contains(t, h.CLI(t, 0, "status", "-A", "--awaiting"), s.Name, "#2", "review", lab.Busybox(5))
	for _, answer := range []string{"approve", "reject"} {
		for _, flag := range []string{"--image=" + lab.Busybox(4), "--release=1", "--image=", "--release="} {
			h.Contains(t, s.Bookend(1, answer, web.Target(), flag), "nothing was done", "#2, with "+lab.Busybox(5))
		}
	}
	s.AwaitHeld(web, 5)
	h.Equal(t, "actions", len(s.Releases(web)[1].Spec.Actions), 0)

	// script gives the command a terminal.
	atTerminal := func(typed string) string {
		out, _ := lab.Run(t.Context(), typed, "env", "CI=", "script", "--quiet", "/dev/null", "--command",
			fmt.Sprintf("bookend approve %s -n %s --release '#2' --image %s", web.Target(), s.Name, lab.Busybox(5)))
		return out
	}
	h.Contains(t, atTerminal("n\n"), "Deployer:", lab.Busybox(5), "Do you approve deployment/web #2?", "nothing was done")
	h.Contains(t, atTerminal(" Yes\r\n"), "approve by admin")
	s.AwaitState(web, 2, "Succeeded")
	h.Contains(t, s.Bookend(0, "status", "--awaiting"), "Nothing waits for approval")
}

// Each round is a race with the watcher, so there are several.
func TestCommandsStraightAfterTwoAppliesMeanTheSecond(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("review", "approval: {}"),
		h.TaskManifest("migrate", "job: {fromWorkload: {}, command: [migrate]}"))
	web, api := h.Workload{Annotations: h.Pre("review")}, h.Workload{Name: "api", Annotations: h.Pre("migrate")}
	for tag := 2; tag <= 8; tag += 2 {
		s.Apply(web.WithTag(tag-1).YAML(), web.WithTag(tag).YAML())
		s.Bookend(0, "approve", web.Target(), "--image="+lab.Busybox(tag))
		s.Apply(api.WithTag(tag-1).YAML(), api.WithTag(tag).YAML())
		h.Contains(t, s.Bookend(0, "wait", api.Target()), lab.Busybox(tag))
	}
}

func TestAMemberWhoseAppFailedNamesTheCommandForTheApp(t *testing.T) {
	s := parallel(t)
	s.Task("migrate", "logTail: 1")
	s.App("pre: [migrate]")
	member := h.Members(1)[0]
	s.Deploy(member)
	s.Call("migrate").Exit(3, "column exists\n")
	s.AwaitState(member, 1, "Failed")
	h.Contains(t, s.Bookend(1, "retry", member.Target()), "`bookend retry app/shop -n "+s.Name+"`")
	h.Contains(t, s.Bookend(1, "skip", member.Target()), "`bookend skip app/shop -n "+s.Name+"`")
	h.Contains(t, s.Bookend(1, "skip", member.Target(), "--task=migrate"), "app/shop -n "+s.Name+" --task migrate`")
	h.Contains(t, withNATS(s, 0, "logs", member.Target()), "pre task migrate of app/shop #1", "column exists")
	h.Contains(t, s.Bookend(0, "unhold", member.Target()), "This passes over the tasks of app shop")
}

func TestWaitAndLogsFindAReleaseThatTheDeployToolRolledBack(t *testing.T) {
	s := parallel(t)
	s.Task("migrate", "logTail: 1")
	s.App("pre: [migrate]")
	good, bad := h.Members(2)[0], h.Members(3)[0]
	s.Deploy(good)
	s.Call("migrate").Exit(0)
	s.AwaitState(h.Shop, 1, "Succeeded")
	s.Deploy(bad)
	s.Call("migrate").Exit(3, "column exists\n")
	s.AwaitState(bad, 2, "Failed")
	s.Deploy(good)
	s.AwaitState(good, 3, "Succeeded")
	s.AwaitState(h.Shop, 3, "Succeeded")
	for _, target := range []string{"app/shop", bad.Target()} {
		h.Contains(t, s.Bookend(2, "wait", target, "--version=v3"), "pre task migrate failed: exit code 3")
		h.Contains(t, withNATS(s, 0, "logs", target), "#3 is a rollback, so this shows #2", "column exists")
		s.Bookend(0, "wait", target)
	}
	h.Contains(t, s.Bookend(1, "logs", bad.Target(), "--release=9"), "has the releases #1 to #3")
	h.Contains(t, s.Bookend(1, "logs", "app/shop", "--task=smoke"), "no task named smoke; it has [migrate]")
}

func TestHistoryAndStatusShowASkipAndTheImageThatReallyRan(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	neverReady := web.WithTag(2)
	neverReady.Pod = "nodeSelector: {absent: label}"
	s.Deploy(neverReady)
	s.Call("migrate").Exit(3)
	s.AwaitState(web, 2, "Failed")
	h.Contains(t, s.Bookend(0, "unhold", web.Target()), "passes over pre task migrate, which failed: exit code 3")
	s.Deploy(web.WithTag(3))
	s.Call("migrate").Exit(3)
	s.AwaitState(web, 3, "Failed")
	s.Bookend(0, "skip", web.Target(), "--reason=done by hand")
	s.AwaitEvents(web, 3, subject.ReleaseSucceeded)
	for _, out := range []string{withNATS(s, 0, "history", "--release=3"), s.Bookend(0, "status", web.Target())} {
		h.Contains(t, out, lab.Busybox(1)+" -> "+lab.Busybox(3), "skipped by admin: done by hand", "nodeSelector", " admin")
	}
	s.VerifyReplay(web, 3)
}

func TestOneWaitCoversSeveralWorkloadsAndTheirApp(t *testing.T) {
	s := parallel(t)
	s.Task("migrate", "logTail: 1")
	s.Task("smoke")
	s.App("post: [smoke]")
	members := h.Members(1)
	var manifests []string
	for i := range members {
		members[i].Labels, members[i].Annotations["pre"] = "chart: shop", "migrate"
		manifests = append(manifests, members[i].YAML())
	}
	s.Puppets.On(s.Name, "migrate", func(c *h.Call) { c.Exit(0, "migrated\n") })
	s.DeployAll(members)
	selected := background(s, append([]string{"wait", "-l", "chart=shop,", "--logs"}, s.NATSFlags...)...)
	call := s.Call("smoke")
	h.Contains(t, s.Bookend(0, "wait", "deployment/api,", "statefulset/db", "rollout/web"),
		"statefulset/db #1 started: install", "deployment/api #1 pre task migrate succeeded", "rollout/web #1 live")
	h.Contains(t, s.Bookend(3, "wait", "deployment", "api", "absent", "--timeout=2s"), "deployment/absent waiting for")
	s.AwaitOutput(selected, "statefulset/db migrate | migrated", "app/shop #1 Verifying")
	call.Exit(1)
	h.Equal(t, "exit code", s.AwaitExit(selected), 2)
	out, err := lab.Run(t.Context(), strings.Join(manifests, "---\n"),
		"kubectl", "bookend", "wait", "-f", "-", "-n", s.Name)
	h.Equal(t, "exit code", h.ExitCode(err), 2)
	h.Contains(t, out, "app/shop: post task smoke failed")
	h.Contains(t, s.Bookend(1, "wait", "-l", "chart=none"), "names no workload")
}
