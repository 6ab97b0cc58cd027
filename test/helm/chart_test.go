package helm

import (
	"slices"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestInstallUpgradeAndUninstall(t *testing.T) {
	chart := world.ChartSpace(t)
	values := []string{
		"--set=nats.replicas=3,keptn.enabled=true,watcher.unusedInterval=2s",
		"--set=runners.default.httpAllow={" + world.Puppets.Host + "}",
	}
	h.Check(t, world.InstallChart(t.Context(), values...))
	password := func(user string) string { return chart.SecretValue("bookend-"+user, "password") }
	subscriber, runner := password("subscriber"), password("runner-default")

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
	s.AwaitPrinted("post tell: succeeded", "pause.0 tell: succeeded", "workload.unused")
	h.Equal(t, "doctor", s.Bookend(0, "doctor"), "No problems found.\n")
	expectAccountsToStayOut(t)
	expectMarksToComeOff(t)

	// No watcher can start without its Secret. The upgrade brings that back empty, as a forced one does.
	certificate := chart.SecretValue("bookend-webhook-tls", "tls.crt")
	chart.Kubectl("delete", "secret", "bookend-webhook-tls")
	chart.Kubectl("rollout", "restart", "deployment/bookend-watcher")
	s.Await("doctor's warning", func() error {
		return h.Lacks(s.Bookend(0, "doctor"), "pod/bookend-watcher-", "it has restarted and is not ready")
	})

	// A new pool restarts NATS, and a new variable restarts both services.
	s.Deploy(web.WithTag(2))
	call := s.Call("migrate")
	pods := func() string { return chart.Kubectl("get", "pods", "-o", "jsonpath={.items[*].metadata.uid}") }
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
	h.Equal(t, "passwords", []string{password("subscriber"), password("runner-default")},
		[]string{subscriber, runner})
	h.Equal(t, "the certificate is the same", chart.SecretValue("bookend-webhook-tls", "tls.crt") == certificate, true)
	h.CheckNATSUsers(t, chart.BundledNATS(), subscriber, runner, "other")

	s.Deploy(web.WithTag(3))
	s.Call("migrate").Exit(1)
	s.AwaitState(web, 3, "Failed")
	s.Bookend(0, "retry", web.Target())
	s.Call("migrate")
	s.AwaitHeld(web, 3)

	// With both watchers down, what runs still scales and heals.
	chart.Kubectl("scale", "deployment/bookend-watcher", "--replicas=0")
	chart.Kubectl("wait", "pod", "-l", "app.kubernetes.io/component=watcher", "--for=delete", "--timeout=2m")
	s.Kubectl("scale", canary.Target(), "--replicas=2")
	s.Kubectl("delete", "pod", s.AwaitReady(canary, 2, 2)[0].Name)
	s.AwaitReady(canary, 2, 2)

	refusal, err := lab.Run(t.Context(), "", "helm", "uninstall", "bookend", "-n", "bookend", "--wait")
	h.Equal(t, "the exit code", h.ExitCode(err), 1)
	h.Contains(t, refusal, "deployment/web", lab.Busybox(3), "bookend unhold --all")
	s.AwaitHeld(web, 3)
	h.CLI(t, 0, "unhold", "--all")
	run(t, "helm", "uninstall", "bookend", "-n", "bookend", "--wait")
	s.AwaitReady(web, 3, 1)
	h.Equal(t, "strategy and annotation", s.Field(web, ".spec.strategy}{"+h.StatusPath), `{"type":"Recreate"}`)
	h.Equal(t, "what is left",
		chart.Kubectl("get", "mutatingwebhookconfigurations,validatingwebhookconfigurations,secrets", "-o", "name"), "")
	s.Deploy(web.WithTag(4))
	s.AwaitReady(web, 4, 1)

	// Installed again, on a NATS of the user's own, it adopts what changed in between.
	h.Check(t, world.Helm(t.Context(), "install", ownNATS(chart)...))
	s.AwaitState(web, 4, "Succeeded", "it was running before")
	s.AwaitAdmission()
	s.Release(h.Workload{Name: "other", Annotations: h.Pre("migrate")}, 1)
	s.AwaitPrinted("workload.adopted", "deployment/other")
	// The policies still see new holds.
	db := h.Workload{Kind: "StatefulSet", Name: "db", Annotations: h.Pre("absent")}
	s.Deploy(db)
	gated := s.AwaitHeld(db, 1)
	chart.Kubectl("scale", "deployment/bookend-watcher", "--replicas=0")
	chart.Kubectl("wait", "pod", "-l", "app.kubernetes.io/component=watcher", "--for=delete", "--timeout=2m")
	s.DeletePods(gated...)
	s.AwaitEvent("its template is held until a watcher")
	h.CLI(t, 0, "unhold", "--all")
	run(t, "helm", "uninstall", "bookend", "-n", "bookend", "--wait")
	world.NATSFlags = nil
	s.Kubectl("delete", "namespace", s.Name, "bookend", "--timeout=3m")
}

func TestOptionalPartsRenderAndBadValuesAreRefused(t *testing.T) {
	template := []string{"helm", "template", lab.Chart()}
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
