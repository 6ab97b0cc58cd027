package helm

import (
	"errors"
	"slices"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func password(t *testing.T, user string) string {
	t.Helper()
	return kubectl(t, "get", "secret", "bookend-"+user, "-o", "go-template={{.data.password | base64decode}}")
}

func TestInstallUpgradeAndUninstall(t *testing.T) {
	showLogs(t)
	values := []string{
		"--set=nats.replicas=3,keptn.enabled=true,watcher.unusedInterval=2s",
		"--set=runners.default.httpAllow={" + world.Puppets.Host + "}",
	}
	h.Check(t, world.InstallChart(t.Context(), values...))
	natsURL := "nats://" + kubectl(t, "get", "service", "bookend-nats", "-o", "jsonpath={.spec.clusterIP}")
	subscriber, runner := password(t, "subscriber"), password(t, "runner-default")
	events := func(s *h.Space, parts ...string) {
		// With no flag, the CLI finds NATS through the kubeconfig.
		s.Await("the events", func() error {
			out, err := lab.Run(t.Context(), "", append([]string{"bookend", "events", "-n", s.Name}, world.NATSFlags...)...)
			return errors.Join(err, h.Lacks(out, parts...))
		})
	}

	s := world.Space(t)
	s.AwaitAdmission()
	s.JobTask("migrate")
	s.Apply(h.TaskManifest("tell", "http: {urlFrom: {secret: chat, key: url}}"))
	s.Kubectl("create", "secret", "generic", "chat", "--from-literal=url="+s.Puppets.URL())
	s.Always("tell", 0)
	web := h.Workload{Spec: "strategy: {type: Recreate}", Annotations: map[string]string{"pre": "migrate", "post": "tell"}}
	canary := h.Workload{
		Kind: "Rollout", Name: "canary", Spec: "strategy: {canary: {steps: [{pause: {}}]}}",
		Annotations: map[string]string{"pre": "migrate", "pause.0": "tell"},
	}
	s.Release(web, 1)
	s.Release(canary, 1)
	s.Deploy(canary.WithTag(2))
	s.Call("migrate").Exit(0)
	s.AwaitState(canary, 2, "Succeeded")
	idle := h.Workload{Name: "idle"}
	s.Install(idle)
	s.Kubectl("scale", idle.Target(), "--replicas=0")
	events(s, "post tell: succeeded", "pause.0 tell: succeeded", "workload.unused")
	h.Equal(t, "doctor", s.Bookend(0, "doctor"), "No problems found.\n")
	h.CheckNATSUsers(t, natsURL, subscriber, runner)

	// A new pool restarts NATS, and a new variable restarts both services.
	s.Deploy(web.WithTag(2))
	call := s.Call("migrate")
	pods := func() string { return kubectl(t, "get", "pods", "-o", "jsonpath={.items[*].metadata.uid}") }
	before := strings.Fields(pods())
	h.Check(t, world.Helm(t.Context(), "upgrade",
		append(values, "--set=runners.other.replicas=1", `--set-json=env=[{"name":"A","value":"b"}]`)...))
	s.Await("every pod to be replaced", func() error {
		now := pods()
		return h.Differ("an old pod is left", slices.ContainsFunc(before, func(uid string) bool {
			return strings.Contains(now, uid)
		}), false)
	})
	s.AwaitHeld(web, 2)
	call.Exit(0)
	s.AwaitState(web, 2, "Succeeded")
	h.Equal(t, "runs", s.Runs("migrate"), 4)
	h.Equal(t, "passwords", []string{password(t, "subscriber"), password(t, "runner-default")},
		[]string{subscriber, runner})

	s.Deploy(web.WithTag(3))
	s.Call("migrate").Exit(1)
	s.AwaitState(web, 3, "Failed")
	s.Bookend(0, "retry", web.Target())
	s.Call("migrate")
	s.AwaitHeld(web, 3)

	// With both watchers down, what runs still scales and heals.
	kubectl(t, "scale", "deployment/bookend-watcher", "--replicas=0")
	kubectl(t, "wait", "pod", "-l", "app.kubernetes.io/component=watcher", "--for=delete", "--timeout=2m")
	s.Kubectl("scale", canary.Target(), "--replicas=2")
	s.Kubectl("delete", "pod", s.AwaitReady(canary, 2, 2)[0].Name)
	s.AwaitReady(canary, 2, 2)

	run(t, "helm", "uninstall", "bookend", "-n", "bookend", "--wait")
	s.AwaitReady(web, 3, 1)
	h.Equal(t, "strategy and annotation", s.Field(web, ".spec.strategy}{"+h.StatusPath), `{"type":"Recreate"}`)
	h.Equal(t, "what is left", kubectl(t, "get", "mutatingwebhookconfigurations,secrets", "-o", "name"), "")
	s.Deploy(web.WithTag(4))
	s.AwaitReady(web, 4, 1)

	// Installed again, on a NATS of the user's own, it adopts what changed in between.
	h.Check(t, world.Helm(t.Context(), "install", ownNATS(t)...))
	s.AwaitState(web, 4, "Succeeded", "it was running before")
	s.AwaitAdmission()
	s.Release(h.Workload{Name: "other", Annotations: h.Pre("migrate")}, 1)
	events(s, "workload.adopted", "deployment/other")
}

func TestOptionalPartsRenderAndBadValuesAreRefused(t *testing.T) {
	template := []string{"helm", "template", lab.Repo("deploy", "helm", "bookend")}
	h.Contains(t, run(t, append(template,
		"--set=certManager.enabled=true,serviceMonitor.enabled=true,runners.db.keda.enabled=true,runners.db.jobs=false",
		"--set=runners.db.execVolume.configMap.name=tasks")...),
		"kind: Certificate", "--tls-dir=/tls", "kind: ServiceMonitor", "consumer: bookend_default_pool_db",
		"--jobs=false", "--exec-dir=/tasks")
	for value, reason := range map[string]string{
		"nats.replicas=2": "/nats/replicas", "watcher.mdoe=advisory": "mdoe", "runners.A_b.replicas=1": "A_b",
	} {
		out, _ := lab.Run(t.Context(), "", append(template, "--set="+value)...)
		h.Contains(t, out, "values don't meet the specifications", reason)
	}
}
