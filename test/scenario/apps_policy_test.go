package scenario

import (
	"slices"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestEveryMembersEnforcedTaskComesBeforeTheAppsMigration(t *testing.T) {
	s := parallel(t)
	installShop(s, "pre: [migrate]")
	review := "review-" + s.Name
	clusterTask(s, review, "approval: {}", "enforced: true", attach(s, ""))

	members := h.Members(2)
	s.DeployAll(members)
	awaitAll(s, members, 2, "Held", "waiting for approval of pre task "+review)
	s.AwaitRelease(h.Shop, 2, func(status *v1alpha1.ReleaseStatus) error {
		return h.Differ("members", len(status.Members), 3)
	})
	s.Bookend(0, "approve", members[0].Target())
	s.Bookend(0, "approve", members[1].Target())
	s.AwaitState(h.Shop, 2, "Preparing", "enforced task "+review+" of rollout/web")

	s.Bookend(0, "reject", members[2].Target())
	awaitAll(s, members, 2, "Failed", "rejected")
	h.Equal(t, "migrations", s.Runs("migrate"), 1)
	for _, w := range members {
		h.Equal(t, "running new pods", s.Ungated(w, 2), 0)
	}

	s.Bookend(0, "retry", members[2].Target())
	s.AwaitState(members[2], 2, "Held", "waiting for approval")
	s.Bookend(0, "approve", members[2].Target())
	s.Call("migrate").Exit(0)
	awaitAll(s, members, 2, "Succeeded")
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}

func TestAnAttachedOnFailureTaskRunsOnceForTheApp(t *testing.T) {
	for _, task := range []string{"migrate", "smoke"} {
		t.Run(task, func(t *testing.T) {
			s := parallel(t)
			installShop(s, "pre: [migrate]", "post: [smoke]")
			alert := "alert-" + s.Name
			clusterTask(s, alert, s.Exec(), strings.Replace(attach(s, ""), "phase: pre", "phase: on-failure", 1))
			s.Always(alert, 0)

			members := h.Members(2)
			s.DeployAll(members)
			awaitAll(s, members, 2, "Held", "pre task migrate")
			if task == "smoke" {
				s.Call("migrate").Exit(0)
			}
			s.Call(task).Exit(1)
			s.AwaitEvents(h.Shop, 2, subject.ReleaseFailed, subject.TaskSucceeded)
			for _, w := range members {
				s.AwaitRelease(w, 2, func(status *v1alpha1.ReleaseStatus) error {
					open := slices.ContainsFunc(status.Tasks, func(t v1alpha1.TaskStatus) bool { return !t.State.Done() })
					return h.Differ("finished with no task left", status.State.Finished() && !open, true)
				})
			}
			calls := s.Puppets.Calls(s.Name, alert)
			h.Equal(t, "alerts", len(calls), 1)
			h.Equal(t, "what it ran for", calls[0].Kind+"/"+calls[0].Workload, "App/shop")
		})
	}
}
