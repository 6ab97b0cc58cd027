package scenario

import (
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

// member returns the flag for a user of a group, who may deploy and approve.
func member(s *h.Space, name, group string) string {
	s.T.Helper()
	flag := s.User(name, "{apiGroups: [bookend.dev], resources: [releases], verbs: [get, list, watch, patch, approve]}, "+
		"{apiGroups: [apps], resources: [deployments], verbs: [get, list, watch, create, patch]}")
	return s.InGroup(flag, group)
}

func TestTheRecipeAsksForTwoApproversWhoDidNotDeploy(t *testing.T) {
	t.Parallel()
	s := world.SpaceWith(t, map[string]string{"bookend.dev/enabled": "true", "audited": "true"})
	s.Recipe("two-approvers")
	ana, bo, cy, di := member(s, "ana", "sre"), member(s, "bo", "sre"), member(s, "cy", "sre"), member(s, "di", "sre")
	eve := member(s, "eve", "dev")
	web := h.Workload{Annotations: map[string]string{"deployers": "somebody-else"}}
	_, err := s.TryKubectl(web.YAML(), ana, "apply", "-f", "-")
	h.Check(t, err)
	s.AwaitState(web, 1, "Held", "0 of 2 so far, from group sre, not from ana")

	h.Contains(t, s.Bookend(1, "approve", web.Target(), ana), "ana deployed this release")
	h.Contains(t, s.Bookend(1, "approve", web.Target(), eve), "eve is not in group sre")
	forged, _ := s.TryKubectl("", eve, "patch", "releases.bookend.dev", s.Releases(web)[0].Name, "--type=json",
		`-p=[{"op":"add","path":"/spec/actions/-",`+
			`"value":{"type":"approve","steps":["pre/two-approvers"],"actor":"bo","group":"sre"}}]`)
	h.Contains(t, forged, "eve is not in group sre")
	h.Contains(t, s.Bookend(0, "approve", web.Target(), bo), "1 of 2 so far")
	h.Contains(t, s.Bookend(1, "approve", web.Target(), bo), "counts once")

	// Another person's edit neither keeps the approval nor clears the first deployer.
	h.Contains(t, s.Kubectl(di, "set", "env", web.Target(), "A=b"), "which bo approved", "has to be approved again")
	s.AwaitState(web, 2, "Held", "0 of 2 so far", "not from ana or di")
	s.Bookend(0, "approve", web.Target(), bo)
	s.Bookend(0, "approve", web.Target(), cy)
	h.Equal(t, "the result", h.TaskOf(s.AwaitState(web, 2, "Succeeded"), "two-approvers").Message, "approved by bo and cy")
	s.VerifyReplay(web, 2)
	h.Equal(t, "the deployer in the events",
		s.Events().Release(2).Typed(subject.ReleaseSucceeded)[0].Data.GetRelease().GetDeployer(), "di")
}
