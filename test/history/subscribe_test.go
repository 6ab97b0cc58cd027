package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	cdevents "github.com/cdevents/sdk-go/pkg/api"
	cdeventsv05 "github.com/cdevents/sdk-go/pkg/api/v05"
	cloudevents "github.com/cloudevents/sdk-go/v2/event"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

// endpoint is an HTTP server that keeps the bodies that it accepts.
type endpoint struct {
	URL    string
	mu     sync.Mutex
	bodies [][]byte
}

// newEndpoint refuses a request if status says so.
func newEndpoint(t *testing.T, status func(*http.Request, []byte) int) *endpoint {
	t.Helper()
	e := &endpoint{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		e.mu.Lock()
		defer e.mu.Unlock()
		code := status(r, body)
		if w.WriteHeader(code); code == http.StatusOK && err == nil {
			e.bodies = append(e.bodies, body)
		}
	}))
	t.Cleanup(server.Close)
	e.URL = server.URL
	return e
}

func accept(*http.Request, []byte) int { return http.StatusOK }

func (e *endpoint) received() [][]byte {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.bodies)
}

func TestASubscriberThatIsStoppedDuringAHundredReleasesMissesNothing(t *testing.T) {
	h.Long(t)
	s := world.Space(t)
	s.Task("migrate")
	s.Always("migrate", 0)
	var requests int
	sink := newEndpoint(t, func(r *http.Request, _ []byte) int {
		if requests++; requests%200 == 0 || r.Header.Get("X-Token") != "a b" ||
			r.Header.Get("Content-Type") != event.ContentType {
			return http.StatusServiceUnavailable
		}
		return http.StatusOK
	})
	forward := s.Background(append([]string{
		"bookend", "forward", "-n", s.Name, "--name=audit", "--since=1h", "--to", sink.URL, "--header", " x-token : a b ",
	}, s.NATSFlags...)...)
	deploy := func(from, to int) {
		for i := from; i < to; i++ {
			s.Deploy(h.Workload{Name: fmt.Sprint("web", i), Annotations: h.Pre("migrate")})
		}
	}
	deploy(0, 10)
	s.Await("some events", func() error { return h.Differ("it has 20", len(sink.received()) >= 20, true) })
	forward.Kill()
	deploy(10, 110)
	s.Await("the releases", func() error {
		return h.Differ("successes", len(s.Events().Typed(subject.ReleaseSucceeded)), 110)
	})
	h.Check(t, forward.Start())

	var published []string
	for _, e := range s.Events() {
		published = append(published, e.ID)
	}
	s.Await("the last event", func() error {
		return h.Lacks(string(slices.Concat(sink.received()...)), `"id":"`+published[len(published)-1]+`"`)
	})
	schema, err := jsonschema.NewCompiler().Compile(lab.Repo("proto", "schema", "event.schema.json"))
	h.Check(t, err)
	var heard h.Events
	var delivered []string
	for _, body := range sink.received() {
		var ce cloudevents.Event
		h.Check(t, json.Unmarshal(body, &ce))
		document, jsonErr := jsonschema.UnmarshalJSON(bytes.NewReader(body))
		e, err := event.Decode(body)
		h.Check(t, errors.Join(ce.Validate(), jsonErr, schema.Validate(document), err))
		heard, delivered = append(heard, e), append(delivered, ce.ID())
	}
	h.Check(t, heard.Gap())
	h.Equal(t, "it got the stream's events in the stream's order",
		slices.Equal(slices.Compact(delivered), published), true)
}

func TestForwardSendsCDEventsWhereATypeExists(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	sink := newEndpoint(t, func(_ *http.Request, body []byte) int {
		if bytes.Contains(body, []byte("dev.bookend.release.waiting")) {
			return http.StatusUnprocessableEntity
		}
		return http.StatusOK
	})
	web := failedRelease(s, "")
	s.Bookend(0, "skip", web.Target())
	s.AwaitState(web, 2, "Succeeded")
	s.Kubectl("rollout", "undo", web.Target())
	s.AwaitState(web, 3, "Succeeded")
	s.Kubectl("delete", web.Target())
	s.Background(append([]string{
		"bookend", "forward", "-n", s.Name, "--name=cd", "--since=1h", "--format=cdevents", "--skip-rejected", "--to",
		sink.URL,
	}, s.NATSFlags...)...)
	s.Await("the last event", func() error {
		return h.Lacks(string(slices.Concat(sink.received()...)), "service.removed")
	})

	var types string
	var content []byte
	for _, body := range sink.received() {
		var ce cloudevents.Event
		h.Check(t, json.Unmarshal(body, &ce))
		if types += ce.Type() + "\n"; strings.HasPrefix(ce.Type(), "dev.cdevents.") {
			cd, err := cdeventsv05.NewFromJsonBytes(ce.Data())
			h.Check(t, err)
			h.Check(t, cdevents.Validate(cd))
			content = append(content, ce.Data()...)
		}
	}
	h.Contains(t, string(content), `"uri":"bookend://default/namespaces/`, "repository_url=lab.local")
	h.Contains(t, types, "pipelinerun.started", "pipelinerun.finished", "taskrun.started", "taskrun.finished",
		"service.deployed", "service.upgraded", "service.rolledback", "dev.bookend.release.passed.v1")
}

func TestTheExampleSubscribers(t *testing.T) {
	s := world.Space(t)
	failedRelease(s, "")
	t.Setenv("NATS_URL", world.NATS.NATS)
	examples, failure := lab.Repo("deploy", "examples",
		"subscribers"), s.Name+`/web: "pre task migrate failed: exit code 3"`
	run := func(t *testing.T, args ...string) string {
		t.Helper()
		out, err := lab.Run(t.Context(), "", args...)
		h.Check(t, err)
		return out
	}
	t.Run("Go", func(t *testing.T) {
		program := filepath.Join(t.TempDir(), "failures")
		h.Check(t, programs.Step("building the example",
			programs.Go(t.Context(), filepath.Join(examples, "go"), "build", "-o", program, ".")))
		s.AwaitOutput(s.Background(program), failure)
	})
	t.Run("JavaScript", func(t *testing.T) {
		s.AwaitOutput(s.Background("node", installed(t, filepath.Join(examples, "js", "failures.js"))), failure)
	})
	t.Run("nats", func(t *testing.T) {
		h.Need(t, "nats")
		t.Setenv("XDG_CONFIG_HOME", t.TempDir())
		s.Await("the failure", func() error {
			return h.Lacks(run(t, filepath.Join(examples, "failures.sh")), `"namespace":"`+s.Name+`"`)
		})
	})
}

// installed returns a copy of a script that has its packages beside it.
func installed(t *testing.T, script string) string {
	t.Helper()
	h.Need(t, "node", "npm")
	dir := t.TempDir()
	h.Check(t, os.CopyFS(dir, os.DirFS(filepath.Dir(script))))
	_, err := lab.Run(t.Context(), "", "npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund")
	h.Check(t, err)
	return filepath.Join(dir, filepath.Base(script))
}

func TestARunnerInAnotherLanguageServesAPool(t *testing.T) {
	s := world.Space(t)
	t.Setenv("NATS_URL", world.NATS.NATS)
	s.Background("node", installed(t, lab.Repo("deploy", "examples", "runner", "runner.js")))
	s.Apply(h.TaskManifest("expect", "pool: js", fmt.Sprintf("exec: {command: [expect, %q]}", lab.Busybox(1))))
	web := h.Workload{Annotations: h.Pre("expect")}
	s.Install(web)
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Failed", lab.Busybox(2)+" is not expected")
}
