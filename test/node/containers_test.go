package node

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func awaitPodEnded(s *h.Space) {
	s.T.Helper()
	s.Await("every container to end", func() error {
		return h.Differ("running", s.Kubectl("get", "pod", taskPod, "-o", "jsonpath={.items[*].status..state.running}"), "")
	})
}

func TestEveryContainerOfATaskMustSucceed(t *testing.T) {
	s := parallel(t)
	s.Apply(podTask(container("first", "echo done", "")+", "+container("second", s.Script(), "")+", "+
		container("third", "sleep inf", ""), "logTail: 1"))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	call := s.Call("migrate")
	s.Let("2s")
	s.AwaitState(web, 1, "Held", "waiting for pre task migrate")
	call.Exit(3, "column exists\n")
	s.AwaitState(web, 1, "Failed", "container second: exit code 3")
	awaitPodEnded(s)
	h.Contains(t, s.Bookend(0, "logs", web.Target()),
		"==> container first <==\ndone\n==> container second <==\ncolumn exists\n")
	h.Equal(t, "the lines that are kept", s.Events().Results()[0].Data.GetResult().GetLogTail(), "column exists")
}

func TestATimeoutNamesTheContainerThatNeverEnds(t *testing.T) {
	s := parallel(t)
	s.Apply(podTask(container("task", s.Script(), "")+", "+container("proxy", "sleep inf", ""), "timeout: 20s"))
	s.Always("migrate", 0)
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Failed", "timed out after 20s: container ",
		"proxy was still running; list one that never ends in job.sidecars")
}

// This is the shape of Temporal's: another image than the workload's, and all of the work in init containers.
func TestATaskMayDoItsWorkInInitContainers(t *testing.T) {
	s := parallel(t)
	steps := []string{"create-store", "setup-schema", "update-schema"}
	var inits []string
	for _, step := range steps {
		inits = append(inits, container(step, s.ScriptAt(step), ""))
	}
	s.Apply(h.TaskManifest("migrate", fmt.Sprintf(
		"job: {template: {spec: {restartPolicy: OnFailure, initContainers: [%s], containers: [%s]}}}",
		strings.Join(inits, ", "), container("done", "echo the schema is ready", ""))))
	web := h.Workload{Tag: 2, Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.Call("migrate").Exit(0)
	s.Call("migrate").Exit(5, "no such keyspace\n")
	s.AwaitState(web, 1, "Failed", "init container setup-schema: exit code 5")
	h.Contains(t, s.Bookend(0, "logs", web.Target()), "==> container setup-schema <==\nno such keyspace")

	s.Bookend(0, "retry", web.Target())
	for _, step := range steps {
		call := s.Call("migrate")
		h.Equal(t, "the next step", call.Path, step)
		s.AwaitHeld(web, 2)
		call.Exit(0)
	}
	s.AwaitState(web, 1, "Succeeded")
	h.Contains(t, s.Bookend(0, "logs", web.Target()), "the schema is ready")
}

// This is the shape of Zitadel's: three containers wait for the first, and then do work of their own.
func TestContainersThatWaitForTheFirstRunToTheirEnd(t *testing.T) {
	s := parallel(t)
	const mount = "volumeMounts: [{name: keys, mountPath: /keys}]"
	containers := []string{container("setup", "touch /keys/ready", mount)}
	for _, name := range []string{"machine-key", "machine-token", "login-token"} {
		containers = append(containers, container(name, "until test -e /keys/ready; do sleep 0.2; done; "+s.Script(), mount))
	}
	s.Apply(h.TaskManifest("migrate",
		"job: {template: {spec: {volumes: [{name: keys}], containers: ["+strings.Join(containers, ", ")+"]}}}"))
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	writers := []*h.Call{s.Call("migrate"), s.Call("migrate"), s.Call("migrate")}
	writers[0].Exit(0)
	writers[1].Exit(0)
	s.Let("3s")
	s.AwaitState(web, 1, "Held", "waiting for pre task migrate")
	writers[2].Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	h.Equal(t, "exit codes", s.Kubectl("get", "pod", taskPod, "-o", "jsonpath={.items[*].status..terminated.exitCode}"),
		"0 0 0 0")
}

func TestATaskKeepsItsProxyAndHasItsAppsEnvironment(t *testing.T) {
	s := parallel(t)
	const script = `until wget -q --spider http://127.0.0.1:5432/busybox; do sleep 0.2; done
echo "$NAME $DB_URL" >/dev/termination-log`
	s.Apply(h.TaskManifest("migrate", fmt.Sprintf(
		"job: {fromWorkload: {}, sidecars: [proxy], env: [{name: DB_USER, value: migrator}], command: [sh, -c, %q]}",
		script)))
	web := h.Workload{Annotations: h.Pre("migrate"), Container: `env: [{name: DB_USER, value: app},
  {name: DB_URL, value: "pg://$(DB_USER)@db"},
  {name: NAME, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}]},
  {name: proxy, image: ` + strconv.Quote(lab.Busybox(1)) + `, command: [httpd, -f, -p, "5432", -h, /bin]`}
	s.Deploy(web)
	h.Equal(t, "what it saw", h.TaskOf(s.AwaitState(web, 1, "Succeeded"), "migrate").Message, "web pg://migrator@db")
	awaitPodEnded(s)
}

func suspend(s *h.Space, job string, suspended bool) {
	s.T.Helper()
	s.Kubectl("patch", "job", job, "-p", fmt.Sprintf(`{"spec": {"suspend": %t}}`, suspended))
}

func TestAJobThatIsSuspendedAndResumedGetsNoSecondPod(t *testing.T) {
	s := parallel(t)
	s.JobTask("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	call := s.Call("migrate")
	suspend(s, call.Run, true)
	s.Kubectl("wait", "job", call.Run, "--for=condition=Suspended", "--timeout=2m")
	suspend(s, call.Run, false)
	s.AwaitState(web, 1, "Failed", "a queue suspends its Job")
	s.Kubectl("wait", "job", call.Run, "--for=condition=Failed", "--timeout=2m")
	h.Equal(t, "runs", s.Runs("migrate"), 1)
}

func TestAQueuedJobSaysSoAndNeverStartsAfterItsTimeout(t *testing.T) {
	s := parallel(t)
	h.Webhook(s, h.AfterBookend, "jobs", func(job *batchv1.Job) error {
		if job.UID == "" {
			job.Spec.Suspend = new(true)
		}
		return nil
	})
	s.JobTask("migrate", "timeout: 8s")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", "its Job is queued")
	late := h.TaskOf(s.AwaitState(web, 1, "Failed", "timed out after 8s: its Job is queued"), "migrate").RunID
	suspend(s, late, false)
	s.Kubectl("wait", "job", late, "--for=condition=Failed", "--timeout=2m")
	h.Equal(t, "pods that it made", s.Kubectl("get", "events", "-o", "name",
		"--field-selector=reason=SuccessfulCreate,involvedObject.name="+late), "")

	s.JobTask("migrate", "timeout: 1h")
	s.Bookend(0, "retry", web.Target())
	suspend(s, h.TaskOf(s.AwaitState(web, 1, "Held", "its Job is queued"), "migrate").RunID, false)
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
}
