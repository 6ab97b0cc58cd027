package node

import (
	"fmt"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestADeletedJobFailsItsTask(t *testing.T) {
	for _, cascade := range []string{"background", "foreground", "orphan"} {
		t.Run(cascade, func(t *testing.T) {
			s := parallel(t)
			s.JobTask("migrate", "timeout: 1h")
			web := h.Workload{Annotations: h.Pre("migrate")}
			s.Deploy(web)
			s.Kubectl("delete", "job", s.Call("migrate").Run, "--wait=false", "--cascade="+cascade)
			s.AwaitState(web, 1, "Failed", "its Job disappeared")
			s.AwaitHeld(web, 1)
		})
	}
}

func podTask(containers string, fields ...string) string {
	return h.TaskManifest("migrate",
		append(fields, "job: {template: {spec: {terminationGracePeriodSeconds: 1, containers: ["+containers+"]}}}")...)
}

func container(name, script, more string) string {
	return fmt.Sprintf("{name: %s, image: %q, command: [sh, -c, %q], %s}", name, lab.Busybox(1), script, more)
}

func TestATaskAndItsSecretMayComeAfterTheWorkload(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", "pre task migrate: no Task or ClusterTask has that name")
	s.Apply(podTask(container("task", s.Script(), "envFrom: [{secretRef: {name: db}}]")))
	s.AwaitState(web, 1, "Held", `secret "db" not found`)

	s.Kubectl("create", "secret", "generic", "db", "--from-literal=PASSWORD=x")
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	h.Equal(t, "runs and Jobs", []int{s.Runs("migrate"), jobs(s)}, []int{1, 1})
}

func TestAnImageThatCannotBePulledFailsWithThePullError(t *testing.T) {
	s := parallel(t)
	s.Apply(podTask("{name: task, image: '127.0.0.1:1/absent:1'}", "timeout: 1h"))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	rel := s.AwaitState(web, 1, "Failed", "failed to pull", "absent:1")
	s.AwaitHeld(web, 1)
	// It must not run after all if the image turns up.
	s.Kubectl("wait", "job", h.TaskOf(rel, "migrate").RunID, "--for=condition=Failed", "--timeout=2m")
}

func TestAResultOutlivesItsJob(t *testing.T) {
	s := parallel(t)
	s.Apply(h.TaskManifest("migrate", "logTail: 5", s.Job()))
	web := h.Workload{Annotations: map[string]string{"pre": "migrate", "version": "$(BOOKEND_KIND)"}}
	s.Deploy(web)
	call := s.Call("migrate")
	h.Equal(t, "a value with $(…)",
		s.Kubectl("exec", "job/"+call.Run, "--", "sh", "-c", "echo $BOOKEND_VERSION"), "$(BOOKEND_KIND)\n")
	call.Exit(3, "column exists\n")
	h.Contains(t, s.Bookend(2, "wait", web.Target()), "bookend logs deployment/web -n "+s.Name)
	s.Kubectl("delete", "job", call.Run, "--cascade=foreground")
	s.Await("the Job to go", func() error { return h.Differ("Jobs", jobs(s), 0) })
	s.Await("the lines that were kept", func() error {
		return h.Lacks(s.Bookend(0, append([]string{"logs", web.Target()}, s.NATSFlags...)...),
			"Its pod is gone. These are the last lines, which were kept:\ncolumn exists\n")
	})

	task := h.TaskOf(s.AwaitState(web, 1, "Failed", "pre task migrate failed: exit code 3"), "migrate")
	h.Equal(t, "exit code", task.ExitCode, new(int32(3)))
	result := s.Events().Results()[0].Data.GetResult()
	h.Equal(t, "result", []string{result.GetReason(), result.GetJob(), result.GetLogTail()},
		[]string{"ExitCode", call.Run, "column exists"})
}

func TestAJobIsStoppedWhenItIsCancelledOrTimesOut(t *testing.T) {
	s := parallel(t)
	s.JobTask("scan", "onSuperseded: cancel")
	web := h.Workload{Annotations: h.Pre("scan")}
	s.Deploy(web)
	endless := s.Call("scan")
	s.JobTask("scan", "timeout: 5s")
	s.Deploy(web.WithTag(2))
	s.AwaitGone(endless)
	s.Kubectl("wait", "job", h.TaskOf(s.AwaitState(web, 2, "Failed", "timed out after 5s"), "scan").RunID,
		"--for=condition=Failed", "--timeout=2m")
}

func TestAJobSaysInItsTerminationMessageWhyItFailed(t *testing.T) {
	s := parallel(t)
	const script = `printf 'column %s exists\n' "$BOOKEND_PARAM_COLUMN" >/dev/termination-log; exit 3`
	s.Apply(podTask(container("task", script, ""), "params: [{name: column, default: '$(HOME); id'}]"))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Failed", "pre task migrate failed: column $(HOME); id exists (exit code 3)")
}

func TestAStoppedJobKeepsItsLockUntilItsPodHasEnded(t *testing.T) {
	s := parallel(t)
	s.JobTask("migrate", "lock: db", "timeout: 1h")
	web, api := h.Workload{Annotations: h.Pre("migrate")}, h.Workload{Name: "api", Annotations: h.Pre("migrate")}
	s.Deploy(web)
	first := s.Call("migrate")
	s.Deploy(api)
	s.AwaitState(api, 1, "Held", "lock db is held")
	s.Kubectl("delete", "job", first.Run, "--cascade=orphan")
	s.Let("3s")
	h.Equal(t, "migrations beside the pod that is left", s.Runs("migrate"), 1)
	first.Exit(0)
	s.AwaitState(web, 1, "Failed", "its Job disappeared")
	s.Call("migrate").Exit(0)
	s.AwaitState(api, 1, "Succeeded")
}
