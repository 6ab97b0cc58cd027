package scenario

import (
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

const progressing = `.status.conditions[?(@.type=="Progressing")].reason`

func TestAPodThatNeverGetsReadyFailsTheReleaseAtTheProgressDeadline(t *testing.T) {
	for kind, spec := range map[string]string{"Deployment": "", "Rollout": "strategy: {canary: {}}"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Task("page")
			web := h.Workload{Kind: kind, Spec: spec, Annotations: map[string]string{"on-failure": "page"}}
			s.Install(web)

			web.Tag, web.Pod, web.Spec = 2, "nodeSelector: {no: where}", "progressDeadlineSeconds: 5, "+spec
			s.Deploy(web)
			s.AwaitState(web, 2, "Failed", "not live after 5s")
			h.Contains(t, s.Call("page").Failure, "not live after 5s")
			s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
		})
	}
}

func TestASlowRolloutAfterALongApprovalNeverFails(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Replicas: 4}
	s.Install(web)
	s.Apply(h.TaskManifest("ask", "approval: {}"))

	// Each pod makes progress well within the deadline, but the four together take longer than it.
	web.Spec = "progressDeadlineSeconds: 15, minReadySeconds: 4, " +
		"strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}"
	web.Tag, web.Annotations = 2, h.Pre("ask")
	s.Deploy(web)
	s.Let("16s")
	s.Bookend(0, "approve", web.Target())
	events := s.AwaitEvents(web, 2, subject.ReleasePassed, subject.ReleaseSucceeded)
	h.Equal(t, "failures", len(events.Typed(subject.ReleaseFailed)), 0)
}
