package scenario

import (
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestAJobIsMadeWithItsTTLAndOutlastsItsAttempt(t *testing.T) {
	s := parallel(t)
	const job = "job: {fromWorkload: {}, command: [check]"
	s.Apply(h.TaskManifest("usual", job+"}"), h.TaskManifest("long", job+", ttlSecondsAfterFinished: 604800}"),
		h.TaskManifest("none", "timeout: 1m", job+", ttlSecondsAfterFinished: 0}"))
	web := h.Workload{Annotations: h.Pre("usual, long, none")}
	s.Deploy(web)
	rel := s.AwaitState(web, 1, "Succeeded")
	for task, want := range map[string]int32{"usual": 86400, "long": 604800, "none": 31 * 60} {
		var made batchv1.Job
		h.Check(t, s.Get(h.TaskOf(rel, task).RunID, &made))
		h.Equal(t, "the TTL of "+task, made.Spec.TTLSecondsAfterFinished, &want)
		h.Equal(t, "its generation", made.Generation, 1)
	}
}
