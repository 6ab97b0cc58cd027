package scenario

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestABadTaskIsRefusedWithTheFieldAndTheReason(t *testing.T) {
	s := parallel(t)
	s.Task("first", "after: [second]")
	s.Task("second", "after: [third]")
	for _, c := range []struct{ manifest, field, reason string }{
		{h.TaskManifest("none", "mode: blocking"), "spec", "set exactly one of job, exec"},
		{h.TaskManifest("two", s.Exec(), s.Job()), "spec", "set exactly one of job, exec"},
		{
			h.TaskManifest("mode", s.Exec(), "mode: sometimes"), "spec.mode",
			`supported values: "blocking", "advisory", "non-blocking"`,
		},
		{h.TaskManifest("self", s.Exec(), "after: [self]"), "spec.after", "cycle"},
		{
			h.TaskManifest("third", s.Exec(), "after: [first]"), "spec.after",
			"cycle: third after first after second after third",
		},
		{h.TaskManifest("slow", s.Exec(), "timeout: 5 minutes"), "spec.timeout", "written like 90s"},
		{h.TaskManifest("path", "exec: {command: [../sh]}"), "spec.exec.command", "no path"},
		{h.TaskManifest("bare", "job: {fromWorkload: {}}"), "spec.job", "needs a command"},
		{
			h.TaskManifest("unbounded", "metric: {url: 'http://example.com', query: up}"), "spec.metric", "set min, max or both",
		},
		{
			h.TaskManifest("thief", "http: {url: 'http://example.com', secretNamespace: kube-system}"),
			"spec.http.secretNamespace", "only a ClusterTask",
		},
	} {
		h.Contains(t, fmt.Sprint(s.TryApply(c.manifest)), c.field, c.reason)
	}
}

func TestBadSettingsOnAWorkloadAreRefusedWithTheReason(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	steps := "strategy: {canary: {steps: [{setWeight: 10}, {pause: {duration: 1m}}]}}"
	for reason, w := range map[string]h.Workload{
		`task migrate: unknown mode "maybe"`:   {Annotations: h.Pre("migrate:maybe")},
		"lists task migrate twice":             {Annotations: h.Pre("migrate, Migrate")},
		`"[migrate]" is not a task's name`:     {Annotations: h.Pre("[migrate]")},
		"the limit is 253":                     {Annotations: h.Pre(strings.Repeat("a", 254))},
		"the limit is 32":                      {Annotations: h.Pre(strings.Repeat("a,", 33))},
		`neither "true" nor "false"`:           {Annotations: map[string]string{"rollback": "please"}},
		"cannot gate a pod that sets nodeName": {Annotations: h.Pre("migrate"), Pod: "nodeName: lab"},
		"a Deployment has no pauses":           {Annotations: map[string]string{"pause.1": "migrate"}},
		"step 1 is a timed pause": {
			Kind: "Rollout", Spec: steps, Annotations: map[string]string{"pause.1": "migrate"},
		},
		"step 0 is not a pause": {
			Kind: "Rollout", Spec: steps, Annotations: map[string]string{"pause.0": "migrate"},
		},
		"pre-promotion needs autoPromotionEnabled: f": {
			Kind: "Rollout", Spec: "strategy: {blueGreen: {activeService: web}}",
			Annotations: map[string]string{"pre-promotion": "migrate"},
		},
	} {
		h.Contains(t, fmt.Sprint(s.TryApply(w.YAML())), reason)
	}
	out, err := s.TryKubectl(
		h.Workload{Annotations: map[string]string{"pre": "migrate, typo", "psot": "x"}}.YAML(), "apply", "-f", "-")
	h.Check(t, err)
	h.Contains(t, out, "bookend.dev/psot means nothing", "pre task typo is unknown")
}

func TestAMissingTaskIsNamedAndUsedWhenItTurnsUp(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	rel := s.AwaitState(web, 1, "Held", "pre task migrate: no Task or ClusterTask has that name")
	h.Equal(t, "it has a deadline", rel.Status.Deadline != nil, true)
	s.AwaitHeld(web, 1)

	s.Task("migrate")
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	h.Equal(t, "runs", s.Runs("migrate"), 1)
}

func TestEachWaitEndsAtItsDeadline(t *testing.T) {
	h.Reconfigure(t, world.Watcher, "--missing-task-timeout=1s", "--queue-timeout=1s")
	s := world.Space(t)
	s.Task("unserved", "pool: nobody")
	s.Apply(h.TaskManifest("ask", "approval: {}", "timeout: 1s"))
	cases := map[string]h.Workload{
		"no Task or ClusterTask named absent turned up in 1s": {Name: "missing", Annotations: h.Pre("absent")},
		"no runner of pool nobody took it in 1s":              {Name: "queued", Annotations: h.Pre("unserved")},
		"nobody approved it in 1s":                            {Name: "asked", Annotations: h.Pre("ask")},
		"not live after 2s": {
			Name: "stuck", Pod: "nodeSelector: {no: where}", Annotations: map[string]string{"deploy-timeout": "2s"},
		},
	}
	for _, w := range cases {
		s.Deploy(w)
	}
	for reason, w := range cases {
		s.AwaitState(w, 1, "Failed", reason)
	}

	// A runner that comes after the deadline leaves the request alone.
	s.Always("unserved", 0)
	startRunner(t, "--pools=nobody")
	awaitIdle(t, "nobody")
	h.Equal(t, "runs", s.Runs("unserved"), 0)
}

func TestAMalformedMessageIsSetAsideAndCounted(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	js, err := jetstream.New(s.Conn)
	h.Check(t, err)
	for _, t2 := range []string{"requested.default.x.y", "succeeded.default.x.y.result"} {
		for _, body := range []string{"", "\xff\x00", `{"specversion":"1.0"}`} {
			_, err := js.Publish(t.Context(), "bookend.default."+s.Name+".deployment.web.task."+t2, []byte(body))
			h.Check(t, err)
		}
	}
	s.Install(web, "migrate")
	s.AwaitEvents(web, 1, subject.ReleaseSucceeded)
	for _, service := range []*lab.Service{s.Watcher, s.Runner} {
		s.Await("the count", func() error {
			metrics, err := service.Metrics(t.Context())
			return errors.Join(err, h.Lacks(metrics, "bookend_malformed_messages_total 3"))
		})
	}
	h.Contains(t, s.Bookend(0, append([]string{"events"}, s.NATSFlags...)...),
		"passed over a message", "release.succeeded")
}

func TestBadFlagsAreRefusedWithTheReason(t *testing.T) {
	t.Parallel()
	for reason, args := range map[string][]string{
		"set one of --webhook-url and --webhook-service": {"bookend-watcher"},
		`--cluster: "a.b" must be`:                       {"bookend-watcher", "--observe-only", "--cluster=a.b"},
		"needs --nats-user and --nats-password":          {"bookend-watcher", "--observe-only", "--nats-listen=0.0.0.0:4222"},
		"BOOKEND_QUEUE_TIMEOUT":                          {"env", "BOOKEND_QUEUE_TIMEOUT=soon", "bookend-watcher"},
		"is not a host like": {
			"bookend-runner", "--http-allow=https://example.com/", "--nats-url=" + world.NATS.NATS,
		},
		"--exec-dir": {
			"bookend-runner", "--exec-dir=" + t.TempDir() + "/absent", "--nats-url=" + world.NATS.NATS,
		},
		"is not a kind of workload":             {"bookend", "status", "pod/web"},
		"is not a workload like deployment/web": {"bookend", "wait", "web"},
		"is not a time like":                    {"bookend", "events", "--since=tuesday"},
		"is not a type like":                    {"bookend", "events", "--type=release.>"},
	} {
		out, err := lab.Run(t.Context(), "", args...)
		h.Contains(t, out, reason)
		h.Equal(t, "exit code", h.ExitCode(err), 1)
	}
}

func TestAnImpossibleCommitTimeIsAWarning(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: map[string]string{"pre": "migrate", "commit-time": "0001-01-01T00:00:00+01:00"}}
	out, err := s.TryKubectl(web.YAML(), "apply", "-f", "-")
	h.Check(t, err)
	h.Contains(t, out, "Warning", "is not the time of a commit")
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded", "bookend.dev/commit-time is ignored")
}

func TestSettingsThatTurnInvalidAfterThePassDropNoPostTask(t *testing.T) {
	s := parallel(t)
	s.Task("smoke")
	web := h.Workload{
		Kind: "Rollout", Replicas: 2, Annotations: map[string]string{"post": "smoke"},
		Spec: "strategy: {canary: {steps: [{setWeight: 50}, {pause: {}}]}}",
	}
	s.Install(web, "smoke")
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Deploying", "CanaryPauseStep")

	// Admission refuses a workload's own invalid settings, but it does not see those of the namespace.
	s.Kubectl("annotate", "namespace", s.Name, "bookend.dev/mode=sometimes")
	s.AwaitRelease(web, 2, func(status *v1alpha1.ReleaseStatus) error { return h.Lacks(status.Problem, "sometimes") })
	setStatus(s, web, `{"pauseConditions":null}`)
	s.AwaitState(web, 2, "Failed", "its post tasks cannot run", `unknown mode "sometimes"`)

	s.Kubectl("annotate", "namespace", s.Name, "bookend.dev/mode-")
	s.Call("smoke").Exit(0)
	s.AwaitState(web, 2, "Succeeded")
}
