package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go/jetstream"
	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

// subscription returns a manifest whose spec has these fields, each in YAML's flow style.
func subscription(name string, fields ...string) string {
	return fmt.Sprintf("{apiVersion: bookend.dev/v1alpha1, kind: Subscription, metadata: {name: %s}, spec: {%s}}",
		name, strings.Join(fields, ", "))
}

func (e *endpoint) url() string { return fmt.Sprintf("url: %q", e.URL) }

func (e *endpoint) text() string { return string(slices.Concat(e.received()...)) }

// events returns what it got as CloudEvents, without repeats.
func (e *endpoint) events(t *testing.T) (all h.Events) {
	t.Helper()
	for _, body := range e.received() {
		next, err := event.Decode(body)
		h.Check(t, err)
		all = append(all, next)
	}
	return slices.CompactFunc(all, func(a, b event.Event) bool { return a.ID == b.ID })
}

func ids(events h.Events) (all []string) {
	for _, e := range events {
		all = append(all, e.ID)
	}
	return all
}

// awaitRow returns what kubectl shows of a subscription, with one space between its columns, once it has each part.
func awaitRow(s *h.Space, name string, parts ...string) (row string) {
	s.T.Helper()
	s.Await("subscription "+name, func() error {
		row = strings.Join(strings.Fields(s.Kubectl("get", "subscription", name, "--no-headers")), " ")
		return h.Lacks(row, parts...)
	})
	return row
}

func TestASubscriptionMissesNothingOfTwoHundredReleases(t *testing.T) {
	h.Long(t)
	s, other := world.Space(t), world.Space(t)
	second, err := world.StartRunner(t.Context(), world.NATS.NATS, world.RunnerFlags()...)
	h.Check(t, err)
	t.Cleanup(second.Kill)
	var down atomic.Bool
	sink := newEndpoint(t, func(*http.Request, []byte) int {
		return map[bool]int{false: http.StatusOK, true: http.StatusServiceUnavailable}[down.Load()]
	})
	s.Apply(subscription("audit", sink.url()))
	deploy := func(from, to int) {
		for i := from; i < to; i++ {
			s.Deploy(h.Workload{Name: fmt.Sprint("web", i%100), Tag: 1 + i/100})
		}
		other.Deploy(h.Workload{Name: fmt.Sprint("other", from)})
		s.Await("the releases", func() error {
			return h.Differ("successes", len(s.Events().Typed(subject.ReleaseSucceeded)), to)
		})
	}
	deploy(0, 50)
	down.Store(true)
	deploy(50, 100)
	awaitRow(s, "audit", "False DeliveryFailed", "HTTP status 503")
	s.Await("the warning", func() error {
		return h.Lacks(bookend(s, 0, "doctor"), "it is not ready: HTTP status 503", "events behind")
	})
	h.Kill(t, world.Runner)
	second.Kill()
	down.Store(false)
	had := len(sink.received())
	h.Up(t, world.Runner)
	h.Up(t, second)
	s.Await("more events", func() error { return h.Differ("it has more", len(sink.received()) > had, true) })
	world.Runner.Kill()
	deploy(100, 200)

	published := ids(s.Events())
	s.Await("the last event", func() error { return h.Lacks(sink.text(), `"id":"`+published[len(published)-1]+`"`) })
	h.Equal(t, "it got the namespace's events, and no others, in the stream's order",
		slices.Equal(ids(sink.events(t))[:len(published)], published), true)
	awaitRow(s, "audit", "True Delivering 0 0")
}

func TestMarkupArrivesAsTextInEachFormat(t *testing.T) {
	t.Parallel()
	const markup = `<!channel> <https://a.example|b> *c* [d](e) "f" & {{DATE(g)}}`
	key := "whsec_" + strings.Repeat("abcd", 8)
	verifier, err := webhooks.NewWebhook(key)
	h.Check(t, err)
	s := world.Space(t)
	sinks := map[string]*endpoint{}
	for name, layout := range map[string]string{
		"slack": "format: slack", "teams": "format: teams", "cloudevents": "format: cloudevents",
		"cdevents": "format: cdevents", "own": `body: '{"why": "${BOOKEND_MESSAGE}", "version": "${BOOKEND_VERSION}"}'`,
	} {
		sinks[name] = newEndpoint(t, func(r *http.Request, body []byte) int {
			if verifier.Verify(body, r.Header) != nil || !json.Valid(body) || r.Header.Get("X-Token") != key {
				return http.StatusUnauthorized
			}
			return http.StatusOK
		})
		s.Kubectl("create", "secret", "generic", name, "--from-literal=url="+sinks[name].URL+"\n", "--from-literal=key="+key)
		s.Apply(subscription(name, layout, "events: [release.failed]", fmt.Sprintf("urlFrom: {secret: %s, key: url}, "+
			"signingSecret: {secret: %[1]s, key: key}, headers: [{name: X-Token, valueFrom: {secret: %[1]s, key: key}}]", name)))
	}
	s.Apply(h.TaskManifest("review", "approval: {}"))
	web := h.Workload{Annotations: map[string]string{"pre": "review", "version": "<@U1>"}}
	s.Deploy(web)
	s.AwaitEvents(web, 1, subject.TaskAwaiting)
	s.Bookend(0, "reject", web.Target(), "--reason", markup)

	encoded, err := json.Marshal(markup)
	h.Check(t, err)
	for name, want := range map[string][]string{
		"slack": {`&lt;!channel&gt; &lt;https://a.example|b&gt; *c* [d](e) \"f\" &amp;`, "Version: &lt;@U1&gt;"},
		"teams": {`"type":"TextRun"`, `<!channel> <https://a.example|b> *c* [d](e) \"f\" & { {DATE(g)}}`,
			"Deployed by: admin"},
		"own":         {string(encoded[1 : len(encoded)-1]), `"version": "\u003c@U1\u003e"`},
		"cdevents":    {"pipelinerun.finished", `*c* [d](e) \"f\"`},
		"cloudevents": {"release.failed"},
	} {
		s.Await(name, func() error { return h.Lacks(sinks[name].text(), want...) })
	}
	h.Equal(t, "Slack got markup", strings.ContainsAny(sinks["slack"].text(), "<>"), false)
	h.Contains(t, sinks["cloudevents"].events(t)[0].Data.GetMessage(), markup)
}

func TestASubscriptionInTroubleSaysSoAndDelaysNoOther(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	stuck := make(chan struct{})
	slow := newEndpoint(t, func(*http.Request, []byte) int { <-stuck; return http.StatusOK })
	t.Cleanup(func() { close(stuck) })
	picky := newEndpoint(t, func(_ *http.Request, body []byte) int {
		if strings.Contains(string(body), "dev.bookend.release.started") {
			return http.StatusBadRequest
		}
		return http.StatusOK
	})
	late := newEndpoint(t, accept)
	s.Apply(
		subscription("slow", slow.url()), subscription("picky", picky.url()),
		subscription("late", "urlFrom: {secret: chat, key: url}"),
		subscription("barred", "url: 'http://127.0.0.2/hidden'"), subscription("unserved", late.url(), "pool: nobody"),
	)
	failedRelease(s, "")
	s.Await("the failure", func() error { return h.Lacks(picky.text(), "release.failed") })
	awaitRow(s, "picky", "True Delivering 0 2", "passed over release.started of deployment/web", "HTTP status 400")
	awaitRow(s, "unserved", "Unknown NoRunner")
	row := awaitRow(s, "barred", "False Misconfigured", "--http-allow")
	h.Equal(t, "its URL shows in "+row, strings.Contains(row, "127.0.0.2") || strings.Contains(row, "hidden"), false)
	awaitRow(s, "late", "False Misconfigured", "spec.urlFrom", "chat")
	s.Kubectl("create", "secret", "generic", "chat", "--from-literal=url="+late.URL)
	s.Await("what waited", func() error { return h.Lacks(late.text(), "release.started", "release.failed") })

	var gone v1alpha1.Subscription
	h.Check(t, s.Get("slow", &gone))
	js, err := jetstream.New(s.Conn)
	h.Check(t, err)
	hasConsumer := func() bool {
		_, err := js.Consumer(t.Context(), subject.Stream, fmt.Sprintf("subscription_default_%s_%s", s.Name, gone.UID))
		return !errors.Is(err, jetstream.ErrConsumerNotFound)
	}
	h.Equal(t, "it has a consumer", hasConsumer(), true)
	s.Kubectl("delete", "subscription", "slow")
	s.Await("its consumer to go", func() error { return h.Differ("it has one", hasConsumer(), false) })
}

func TestANewURLEndsAPauseAndAMoveToAnEmptyPoolShows(t *testing.T) {
	t.Parallel()
	s, healthy := world.Space(t), newEndpoint(t, accept)
	busy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "3600")
		w.WriteHeader(http.StatusTooManyRequests)
	}))
	t.Cleanup(busy.Close)
	useURL := func(url string) {
		s.Apply(fmt.Sprintf("{apiVersion: v1, kind: Secret, metadata: {name: chat}, stringData: {url: %q}}", url))
	}
	useURL(busy.URL)
	s.Apply(subscription("chat", "urlFrom: {secret: chat, key: url}"))
	failedRelease(s, "")
	awaitRow(s, "chat", "False DeliveryFailed", "429")
	useURL(healthy.URL)
	s.Await("what waited", func() error { return h.Lacks(healthy.text(), "release.started", "release.failed") })
	s.Apply(subscription("chat", "urlFrom: {secret: chat, key: url}", "pool: nobody"))
	awaitRow(s, "chat", "Unknown NoRunner")
}

func TestAClusterSubscriptionSelectsAndAnEditSendsNothingOld(t *testing.T) {
	t.Parallel()
	s := world.SpaceWith(t, map[string]string{v1alpha1.EnabledLabel: "true", "audited": "yes"})
	other, sink := world.Space(t), newEndpoint(t, accept)
	subscribe := func(events string) {
		s.Apply(strings.Replace(subscription(s.Name, sink.url(), "events: ["+events+"]", `when: 'release.replicas == 1'`,
			"namespaceSelector: {matchLabels: {audited: 'yes'}}, workloadSelector: {matchLabels: {team: a}}"),
			"kind: ", "kind: Cluster", 1))
		s.Await("the runner", func() error {
			return h.Lacks(s.Kubectl("get", "clustersubscription", s.Name, "-o",
				"go-template={{eq .metadata.generation (or (index .status.conditions 0).observedGeneration 0)}}"), "true")
		})
	}
	subscribe("release.succeeded")
	t.Cleanup(func() { s.Kubectl("delete", "clustersubscription", s.Name) })
	web := h.Workload{Labels: "team: a"}
	other.Install(web)
	s.Install(h.Workload{Name: "unlabelled"})
	s.Install(h.Workload{Name: "large", Labels: "team: a", Replicas: 2})
	s.Install(web)
	s.Await("the first", func() error { return h.Differ("events", len(sink.events(t)), 1) })
	subscribe("release.succeeded, release.started")
	s.Deploy(web.WithTag(2))
	want := slices.Concat(
		s.AwaitEvents(web, 1, subject.ReleaseSucceeded).Typed(subject.ReleaseSucceeded),
		s.AwaitEvents(web, 2, subject.ReleaseSucceeded).Typed(subject.ReleaseStarted, subject.ReleaseSucceeded))
	s.Await("the others", func() error { return h.Differ("events", ids(sink.events(t)), ids(want)) })
}

func TestABadSubscriptionIsRefusedWithTheReason(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	const url = "url: 'http://127.0.0.1:1', "
	for fields, reason := range map[string]string{
		"format: slack":                  "exactly one of url and urlFrom",
		url + "format: irc":              `"slack"`,
		url + "events: [release.faild]":  `"release.faild" is not a type`,
		url + "when: event.type":         "spec.when",
		url + "body: '${BOOKEND_TASK}'":  "it is not JSON",
		url + "body: '1', format: teams": "not both",
	} {
		h.Contains(t, fmt.Sprint(s.TryApply(subscription("bad", fields))), reason)
	}
}

func TestTheChatRecipe(t *testing.T) {
	t.Parallel()
	s, sink := world.Space(t), newEndpoint(t, accept)
	s.Kubectl("create", "secret", "generic", "slack", "--from-literal=url="+sink.URL)
	s.Recipe("tell-the-channel")
	failedRelease(s, "")
	s.Await("the message", func() error {
		return h.Lacks(sink.text(), "Release failed: deployment/web in "+s.Name, "pre task migrate failed: exit code 3")
	})
}
