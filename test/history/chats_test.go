package history

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestAChatHearsOfAFailedAppOnceAndOfAFreeze(t *testing.T) {
	t.Parallel()
	s, chat, stream := world.Space(t), newEndpoint(t, accept), newEndpoint(t, accept)
	s.Apply(subscription("chat", chat.url(), "format: slack"),
		subscription("all", stream.url(), "events: [release.failed]"))
	s.Task("migrate")
	s.App("pre: [migrate]")
	members := h.Members(1)
	s.DeployAll(members)
	for _, member := range members {
		s.AwaitState(member, 1, "Held", "migrate")
	}
	s.Call("migrate").Exit(3)
	s.Await("every failure", func() error { return h.Differ("events", len(stream.events(t)), 4) })

	opens := time.Now().AddDate(1, 0, 0)
	s.Apply(h.TaskManifest("freeze", "window: {deny: [{start: 2020-01-01, end: "+opens.Format(time.DateOnly)+"}]}"))
	s.Deploy(h.Workload{Name: "frozen", Annotations: h.Pre("freeze")})
	s.Await("the freeze", func() error {
		return h.Lacks(chat.text(), "deployment/frozen", "until", opens.AddDate(0, 0, 1).Format(time.DateOnly))
	})
	h.Equal(t, "messages in "+chat.text(), len(chat.received()), 2)
	h.Contains(t, string(chat.received()[0]), "app/shop", "exit code 3", "deployment/api", "statefulset/db", "rollout/web")
}

func TestEventsWaitForAWorkflowThatIsOffAndForAnEndpointThatIsGone(t *testing.T) {
	t.Parallel()
	s, moved := world.Space(t), newEndpoint(t, accept)
	var isOn atomic.Bool
	var taken, afterGone atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/gone":
			afterGone.Add(1)
			w.WriteHeader(http.StatusGone)
		case isOn.Load():
			taken.Add(1)
		default:
			http.Error(w, `{"error": {"code": "WorkflowTriggerIsNotEnabled"}}`, http.StatusBadRequest)
		}
	}))
	t.Cleanup(server.Close)
	s.Apply(subscription("teams", "format: teams", "url: "+server.URL), subscription("gone", "url: "+server.URL+"/gone"))
	s.Install(h.Workload{})
	awaitRow(s, "teams", "False DeliveryFailed", "switched off")
	awaitRow(s, "gone", "False Gone", "410")
	s.Let("5s")
	h.Equal(t, "requests to the endpoint that is gone", afterGone.Load(), 1)
	isOn.Store(true)
	s.Apply(subscription("gone", moved.url()))
	s.Await("the success and the timer's wait and failure", func() error { return h.Differ("taken", taken.Load(), 3) })
	s.Await("what waited", func() error { return h.Lacks(moved.text(), "release.started", "release.succeeded") })
}

func TestTheLimitOnConsumersIsSetAndNamed(t *testing.T) {
	s := world.Space(t)
	js, err := jetstream.New(s.Conn)
	h.Check(t, err)
	stream, err := js.Stream(t.Context(), subject.Stream)
	h.Check(t, err)
	config := stream.CachedInfo().Config
	h.Equal(t, "the limit", config.MaxConsumers, 20_000)
	limit := func(consumers int) {
		config.MaxConsumers = consumers
		_, err := js.UpdateStream(t.Context(), config)
		h.Check(t, err)
	}
	limit(1)
	defer limit(20_000)
	s.Apply(subscription("late", newEndpoint(t, accept).url()))
	awaitRow(s, "late", "False", "as many consumers as it may")
}

func TestASubscriptionThatLostItsRunnersNoLongerSaysDelivering(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	runner, err := world.StartRunner(t.Context(), world.NATS.NATS, append(world.RunnerFlags(), "--pools=leaving")...)
	h.Check(t, err)
	t.Cleanup(runner.Kill)
	s.Apply(strings.Replace(subscription(s.Name, newEndpoint(t, accept).url(), "pool: leaving"), "kind: ",
		"kind: Cluster", 1))
	t.Cleanup(func() { s.Kubectl("delete", "clustersubscription", s.Name) })
	shows := func(reason string) {
		s.Await(reason, func() error { return h.Lacks(s.Kubectl("get", "clustersubscription", s.Name), reason) })
	}
	shows("Delivering")
	runner.Kill()
	shows("NoRunner")
}
