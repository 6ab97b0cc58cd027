package scenario

import (
	"net/http"
	"strings"
	"sync"
	"syscall"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestARunnerThatStallsBeforeItMakesTheJobCannotStartItLate(t *testing.T) {
	s := world.Space(t)
	s.JobTask("migrate", "lock: db", "timeout: 1h")
	reached, resume := make(chan struct{}), make(chan struct{})
	reach, letGo := sync.OnceFunc(func() { close(reached) }), sync.OnceFunc(func() { close(resume) })
	defer letGo()
	kubeconfig := world.Proxy(t, func(r *http.Request) {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/jobs") {
			reach()
			<-resume
		}
	})
	h.Kill(t, world.Runner)
	slow, err := world.StartRunner(t.Context(), world.NATS.NATS,
		append(world.RunnerFlags(), "--kubeconfig="+kubeconfig)...)
	h.Check(t, err)
	defer slow.Kill()

	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	<-reached
	slow.Signal(syscall.SIGSTOP)
	h.Up(t, world.Runner)
	s.AwaitState(web, 1, "Failed", "its Job disappeared")

	letGo()
	slow.Signal(syscall.SIGCONT)
	s.Let("1s")
	h.Equal(t, "each Job's parallelism", s.Kubectl("get", "jobs", "-o", "jsonpath={.items[*].spec.parallelism}"), "0")
	h.Equal(t, "Jobs that have had a pod", s.Kubectl("get", "pods", "-l", "job-name", "-o", "jsonpath={.items}"), "[]")
	s.Bookend(0, "retry", web.Target())
	s.AwaitState(web, 1, "Succeeded")
}
