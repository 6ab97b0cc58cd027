package node

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestKeptnScriptsGetTheirCodeAndDataFromEachSource(t *testing.T) {
	t.Parallel()
	s := world.KeptnSpace(t)
	heard := make(chan string, 10)
	var code string
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); len(body) > 0 {
			heard <- string(body)
		}
		fmt.Fprint(w, code)
	}))
	var err error
	server.Listener, err = (&net.ListenConfig{}).Listen(t.Context(), "tcp", s.IP+":0")
	h.Check(t, err)
	address := "http://" + server.Listener.Addr().String()
	code = `wget -q -O /tmp/reply --post-data ` +
		`"$BOOKEND_TASK|${SCRIPT##*/}|$DATA|$SECURE_DATA|$CMD_ARGS|$KEPTN_CONTEXT" ` + address
	server.Start()
	defer server.Close()

	s.Kubectl("create", "configmap", "script", "--from-literal=code="+code)
	s.Kubectl("create", "secret", "generic", "token", "--from-literal=SECURE_DATA=hush")
	s.Apply(
		h.Keptn("TaskDefinition", "inline",
			fmt.Sprintf("deno: {inline: {code: %q}, parameters: {map: {a: '$(SCRIPT)', b: parent}}}", code)),
		h.Keptn("TaskDefinition", "stored",
			"python: {configMapRef: {name: script}, cmdParameters: -u, secureParameters: {secret: token}}"),
		h.Keptn("TaskDefinition", "fetched", fmt.Sprintf("python: {httpRef: {url: %s/check.py}}", address)),
		h.Keptn("TaskDefinition", "child",
			"deno: {functionRef: {name: inline}, parameters: {map: {b: child}}, secureParameters: {secret: token}}"),
	)
	s.Install(h.Workload{
		PodAnnotations: "keptn.sh/workload: web, keptn.sh/version: '1', keptn.sh/pre-deployment-tasks: " +
			"'inline,stored,fetched,child'",
	})
	h.Contains(t, <-heard+"\n"+<-heard+"\n"+<-heard+"\n"+<-heard,
		`inline|function.ts|{"a":"$(SCRIPT)","b":"parent"}|||{"workloadName":"web-web"`, `stored|function.py||hush|-u|`,
		`fetched|script||||`,
		`child|function.ts|{"a":"$(SCRIPT)","b":"child"}|hush||`, `"metadata":{"traceparent":"00-`)
}

func TestAKeptnTimeoutCoversItsRetries(t *testing.T) {
	t.Parallel()
	s := world.KeptnSpace(t)
	s.Apply(h.Keptn("TaskDefinition", "slow", "timeout: 3s, container: "+container("c", "sleep inf", "")))
	web := h.Workload{PodAnnotations: "keptn.sh/workload: web, keptn.sh/pre-deployment-tasks: slow"}
	s.Deploy(web)
	task := h.TaskOf(s.AwaitState(web, 1, "Failed", "timed out after 3s"), "slow")
	h.Equal(t, "retries and attempts", []int32{task.Retries, task.Attempt}, []int32{10, 1})
}
