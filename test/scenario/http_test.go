package scenario

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

// server is a loopback server that the shared runner does not allow, with a runner of its own that does.
func server(t *testing.T, pool string, handle http.HandlerFunc) *httptest.Server {
	t.Helper()
	srv := httptest.NewServer(handle)
	t.Cleanup(srv.Close)
	startRunner(t, "--pools="+pool, "--http-allow= "+srv.Listener.Addr().String()+",")
	return srv
}

func TestAnHTTPTaskTakesSecretsEscapesValuesAndKeepsItsKey(t *testing.T) {
	s := parallel(t)
	type received struct{ Path, Token, Key, Text string }
	requests := make(chan received, 10)
	srv := server(t, "hooks", func(w http.ResponseWriter, r *http.Request) {
		got := received{Path: r.URL.Path, Token: r.Header.Get("X-Token"), Key: r.Header.Get("Idempotency-Key")}
		if json.NewDecoder(r.Body).Decode(&got) != nil || len(requests) == 0 {
			w.WriteHeader(http.StatusBadGateway)
		}
		requests <- got
		fmt.Fprint(w, strings.Repeat("x", 1<<20))
	})
	s.Apply(h.TaskManifest("tell", "pool: hooks", "retries: 1", "retryDelay: 0s", "logTail: 1",
		`http: {urlFrom: {secret: chat, key: url}, `+
			`headers: [{name: X-Token, valueFrom: {secret: chat, key: token}}], `+
			`body: '{"text": "version ${BOOKEND_VERSION}"}'}`))
	const version = `1", "path": "/injected`
	web := h.Workload{Annotations: map[string]string{"pre": "tell", "version": version}}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", `secrets "chat" not found`)

	s.Kubectl("create", "secret", "generic", "chat", "--from-literal=url="+srv.URL+"/hidden-path\r\n",
		"--from-literal=token=hidden-token\n")
	s.AwaitState(web, 1, "Succeeded")
	first, second := <-requests, <-requests
	h.Equal(t, "request", first, received{
		Path: "/hidden-path", Token: "hidden-token", Key: second.Key, Text: "version " + version,
	})
	h.Equal(t, "it has a key", first.Key != "", true)

	results := s.AwaitEvents(web, 1, subject.TaskFailed, subject.TaskSucceeded).Results()
	h.Equal(t, "status and output kept", []int{
		int(results[0].Data.GetResult().GetHttpStatus()), len(results[1].Data.GetResult().GetLogTail()),
	}, []int{502, 16 << 10})
	h.Equal(t, "a secret is told",
		strings.Contains(s.Bookend(0, append([]string{"events", "-o", "json"}, s.NATSFlags...)...), "hidden-"), false)
}

func TestAnHTTPTaskReachesNoHostOutsideTheAllowList(t *testing.T) {
	s := parallel(t)
	var reached atomic.Int32
	outside := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { reached.Add(1) }))
	defer outside.Close()
	allowed := server(t, "fenced", func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/out":
			http.Redirect(w, r, outside.URL, http.StatusTemporaryRedirect)
		case "/in":
			http.Redirect(w, r, "/", http.StatusTemporaryRedirect)
		}
	})
	for name, url := range map[string]string{
		"direct": outside.URL, "redirected": allowed.URL + "/out", "inside": allowed.URL + "/in",
	} {
		s.Apply(h.TaskManifest(name, "pool: fenced", fmt.Sprintf("http: {url: %q}", url)))
		s.Deploy(h.Workload{Name: name, Annotations: h.Pre(name)})
	}
	for _, name := range []string{"direct", "redirected"} {
		s.AwaitState(h.Workload{Name: name}, 1, "Failed",
			"host "+outside.Listener.Addr().String()+" is not in the runner's --http-allow")
	}
	s.AwaitState(h.Workload{Name: "inside"}, 1, "Succeeded")
	h.Equal(t, "requests outside", reached.Load(), 0)
}

func TestExecAndHTTPAreOffUntilConfigured(t *testing.T) {
	s := parallel(t)
	runner, err := s.StartRunner(t.Context(), s.NATS.NATS, "--pools=bare")
	h.Check(t, err)
	defer runner.Stop()
	s.Task("program", "pool: bare")
	s.Apply(h.TaskManifest("request", "pool: bare", fmt.Sprintf("http: {url: %q}", s.Puppets.URL())),
		h.TaskManifest("shell", "exec: {command: [sh]}"))
	for task, reason := range map[string]string{
		"program": "set --exec-dir", "request": "set --http-allow", "shell": "has no program named sh",
	} {
		w := h.Workload{Name: task, Annotations: h.Pre(task)}
		s.Deploy(w)
		s.AwaitState(w, 1, "Failed", reason)
	}
}
