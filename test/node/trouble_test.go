package node

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestWhatKeepsNewPodsFromBeingReadyIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		h.Workload
		cause string
	}{
		"Image":       {h.Workload{Tag: 99}, "image " + lab.Busybox(99) + " of container app cannot be pulled"},
		"SecretInEnv": {h.Workload{Container: "envFrom: [{secretRef: {name: db}}]"}, `secret "db" not found`},
		"SecretInVolume": {
			h.Workload{
				Pod: "volumes: [{name: db, secret: {secretName: db}}]", Container: "volumeMounts: [{name: db, mountPath: /db}]",
			},
			`secret "db" not found`,
		},
		"Probe": {
			h.Workload{Container: "readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 2}"}, "the readiness probe fails",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.Deploy(c.Workload)
			waiting := s.Background("bookend", "wait", c.Target(), "-n", s.Name)
			s.AwaitState(c.Workload, 1, "Deploying", c.cause)
			s.AwaitOutput(waiting, c.cause)
			s.Await("describe", func() error { return h.Lacks(s.Kubectl("describe", c.Target()), c.cause) })
			s.Kubectl("delete", c.Target())
		})
	}
}

// crashing returns the manifest of a workload whose container exits at once, and is never ready.
func crashing(w h.Workload) string {
	w.Container = "readinessProbe: {tcpSocket: {port: 80}}"
	return strings.Replace(w.YAML(), "[sleep, inf]", `[sh, -c, "exit 3"]`, 1)
}

func TestACrashIsNamedAndStaysInTheHistory(t *testing.T) {
	s := parallel(t)
	web := h.Workload{}
	s.Install(web)
	s.Apply(crashing(web.WithTag(2)))
	const cause = "container app crashed with exit code 3"
	s.AwaitState(web, 2, "Deploying", cause, "kubectl logs -n "+s.Name)

	// As Helm's rollback would.
	s.Deploy(web)
	s.AwaitEvents(web, 2, subject.ReleaseSuperseded)
	h.Contains(t, s.Bookend(0, append([]string{"history", web.Target()}, s.NATSFlags...)...), cause)
}

func TestMaxRestartsFailsAReleaseEarly(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Kind: "StatefulSet", Annotations: map[string]string{"max-restarts": "1", "rollback": "always"}}
	s.Install(web)
	s.Apply(crashing(web.WithTag(2)))
	h.Equal(t, "reason", s.AwaitState(web, 2, "Failed", "the limit on restarts", "exit code 3").Status.Reason, "Crashing")
	s.AwaitState(web, 3, "Succeeded")
	s.AwaitReady(web, 1, 1)
}

func TestASmokeTestNeverReachesAnOldPodThatTakesAMinuteToDrain(t *testing.T) {
	s := parallel(t)
	// Like a pod that finishes its work, it goes on serving after it is told to end.
	const serve = `[sh, -c, "echo %d >/tmp/index.html; httpd -f -p 8080 -h /tmp & wait"]`
	manifest := func(w h.Workload, grace int) string {
		w.Spec, w.Container = "revisionHistoryLimit: 0", "readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 1}"
		return strings.NewReplacer("[sleep, inf]", fmt.Sprintf(serve, w.Tag),
			"terminationGracePeriodSeconds: 1", fmt.Sprint("terminationGracePeriodSeconds: ", grace)).Replace(w.YAML())
	}
	// This Service sends traffic to pods that are ending too, as a load balancer with a stale list does.
	s.Apply(`{apiVersion: v1, kind: Service, metadata: {name: web},
  spec: {selector: {app: web}, publishNotReadyAddresses: true, ports: [{port: 8080}]}}`)
	const onlyNew = `for i in $(seq 20); do [ "$(wget -qO- web:8080)" = 2 ] || exit 1; done`
	s.Apply(h.TaskManifest("smoke", fmt.Sprintf("job: {fromWorkload: {}, command: [sh, -c, %q]}", onlyNew)),
		manifest(h.Workload{Tag: 1}, 60))
	web := h.Workload{Tag: 2, Annotations: map[string]string{"post": "smoke"}}
	s.AwaitState(web, 1, "Succeeded")

	s.Apply(manifest(web, 1))
	s.AwaitState(web, 2, "Deploying", "its old pods to end")
	status := s.AwaitState(web, 2, "Succeeded").Status
	h.Equal(t, "warnings", status.Warnings, nil)
	t.Logf("it was live %s after it passed", status.LiveAt.Sub(status.PassedAt.Time))
}
