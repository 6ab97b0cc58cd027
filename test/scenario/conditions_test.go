package scenario

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestTheRecipeForOneSmokeTestServesManyServices(t *testing.T) {
	s := parallel(t)
	// The lab's runner has no cluster DNS, so a proxy stands in for the Services.
	services := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		healthy := map[string]bool{
			"web." + s.Name + ".svc:80/healthz": true, "api." + s.Name + ".svc:8080/status/a%20b": true,
		}
		fmt.Fprintf(w, `{"ok": %t}`, healthy[r.Host+r.URL.EscapedPath()])
	}))
	t.Cleanup(services.Close)
	runner := startRunner(t, "--pools=smoke", "--http-allow=*.svc")
	h.Kill(t, runner)
	runner.Env = []string{"HTTP_PROXY=" + services.URL, "http_proxy=", "NO_PROXY=", "no_proxy="}
	h.Up(t, runner)
	s.Recipe("smoke-test")
	s.Kubectl("patch", "clustertask/smoke-test", "--type=merge", `-p={"spec":{"pool":"smoke","retryDelay":"0s"}}`)

	service := func(name, port, url string) h.Workload {
		w := h.Workload{Name: name, Annotations: map[string]string{"post": "smoke-test"}}
		if port != "" {
			w.Annotations["param.port"], w.Annotations["param.path"] = port, url
		}
		s.Deploy(w)
		return w
	}
	web, api := service("web", "", ""), service("api", "8080", "/status/a b")
	sick, sly := service("sick", "", ""), service("sly", "80", "@api.other.svc/healthz")
	s.AwaitState(sick, 1, "Failed", "HTTP status 200, and passIf is false: response.json.ok")
	s.AwaitState(sly, 1, "Verifying", "must be a path that starts with /")
	s.AwaitState(api, 1, "Succeeded")
	s.AwaitState(web, 1, "Succeeded")

	s.Kubectl("scale", web.Target(), "--replicas=0")
	s.Kubectl("set", "env", web.Target(), "A=b")
	h.Equal(t, "at zero replicas", h.TaskOf(s.AwaitState(web, 2, "Succeeded"), "smoke-test").Reason, "ConditionFalse")
	s.VerifyReplay(web, 2)
}

func TestAConditionSeesWhatChangedAndNoValueIsTold(t *testing.T) {
	s := parallel(t)
	s.Task("migrate", `when: "'spec.containers[app].env[DATABASE]' in release.changed && release.deployer == 'admin'"`)
	s.Always("migrate", 0)
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Succeeded")
	s.Kubectl("set", "env", web.Target(), "DATABASE=hidden-value")
	s.AwaitState(web, 2, "Succeeded")
	s.Kubectl("set", "env", web.Target(), "COLOUR=hidden-value")
	s.VerifyReplay(web, 3)
	h.Equal(t, "migrations", s.Runs("migrate"), 1)
	h.Equal(t, "the paths in the event",
		s.Events().Release(3).Typed(subject.ReleaseStarted)[0].Data.GetRelease().GetChanged(),
		[]string{"spec.containers[app].env[COLOUR]"})
	told := s.Bookend(0, append([]string{"events", "-o", "json"}, s.NATSFlags...)...)
	told += s.Bookend(0, "status", "-o", "json")
	h.Equal(t, "a value is told", strings.Contains(told, "hidden-value"), false)
}

func TestARuleThatCannotWorkIsRefusedWhenItsTaskIsApplied(t *testing.T) {
	s := parallel(t)
	//nolint:gosec // passIf is no password.
	for fields, want := range map[string]string{
		`approval: {}, when: "release.replica > 0"`:              "spec.when: line 1, column 1: no such field",
		`http: {url: "http://a/", passIf: response.status}`:      "spec.http.passIf: line 1, column 9: it gives int",
		`window: {timeZone: Berlin, allow: [{days: [mon]}]}`:     `spec.window.timeZone: "Berlin" is unknown`,
		`window: {deny: [{start: 2020-01-01, end: 2999-01-01}]}`: "never opens",
		`approval: {}, lock: db`:                                 "only a job, exec, http or metric task takes a lock",
		`wait: {for: [{kind: Job, name: seed, released: true}]}`: "a Job has no releases",
	} {
		h.Contains(t, fmt.Sprint(s.TryApply(h.TaskManifest("bad", fields))), want)
	}
}
