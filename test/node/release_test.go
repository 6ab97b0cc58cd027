package node

import (
	"errors"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestAReleaseFromEndToEnd(t *testing.T) {
	for _, kind := range []string{"Deployment", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.JobTask("migrate")
			s.JobTask("smoke")
			web := h.Workload{
				Kind: kind, Replicas: 2, Annotations: map[string]string{"pre": "migrate", "post": "smoke"},
			}
			s.Install(web, "migrate", "smoke")
			old := s.AwaitReady(web, 1, 2)
			plain, err := s.Conn.SubscribeSync("bookend.default." + s.Name + "." + strings.ToLower(kind) + ".web.>")
			h.Check(t, errors.Join(err, s.Conn.Flush()))

			// The new pods run, but are not ready until the test says so.
			web.Container = "readinessProbe: {exec: {command: [cat, /tmp/ready]}, periodSeconds: 1}"
			s.Deploy(web.WithTag(2))
			migrate := s.Call("migrate")
			h.Equal(t, "the Job's image",
				s.Kubectl("get", "job", migrate.Run, "-o", "jsonpath={.spec.template.spec.containers[0].image}"), lab.Busybox(2))
			s.AwaitHeld(web, 2)
			h.Equal(t, "old pods", s.Pods(web, 1).Ready().UIDs(), old.UIDs())

			migrate.Exit(0)
			for ready := 1; ready <= 2; ready++ {
				s.Await("a new pod to run", func() error {
					for _, pod := range s.Pods(web, 2) {
						if len(h.Pods{pod}.Ready()) == 0 {
							h.Equal(t, "Jobs before it is live", jobs(s), 3)
							_, err := s.TryKubectl("", "exec", pod.Name, "--", "touch", "/tmp/ready")
							return err
						}
					}
					return errors.New("there is none")
				})
				s.AwaitReady(web, 2, ready)
			}
			smoke := s.Call("smoke")
			h.Equal(t, "old and new pods", []int{len(s.Pods(web, 1)), len(s.Pods(web, 2).Ready())}, []int{0, 2})
			smoke.Exit(0)

			var heard h.Events
			for len(heard.Release(2).Typed(subject.ReleaseSucceeded)) == 0 {
				msg, err := plain.NextMsg(lab.Patience)
				h.Check(t, err)
				e, err := event.Decode(msg.Data)
				h.Check(t, err)
				heard = append(heard, e)
			}
			h.Check(t,
				heard.Release(2).InOrder(subject.ReleaseStarted, subject.TaskRequested, subject.TaskStarted, subject.TaskSucceeded,
					subject.ReleasePassed, subject.ReleaseLive, subject.TaskRequested, subject.TaskStarted,
					subject.TaskSucceeded, subject.ReleaseSucceeded))
		})
	}
}

func TestTheExampleManifest(t *testing.T) {
	t.Parallel()
	_, err := lab.Run(t.Context(), "", "kubectl", "apply", "-f", lab.Repo("deploy", "examples", "shop.yaml"))
	h.Check(t, err)
	h.Contains(t, h.CLI(t, 0, "wait", "deployment/web", "-n", "shop"), "#1 Succeeded")
}
