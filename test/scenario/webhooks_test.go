package scenario

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestATemplateThatAnotherWebhookChangesIsJudgedAsItIsStored(t *testing.T) {
	for _, place := range []string{h.BeforeBookend, h.AfterBookend} {
		t.Run(place, func(t *testing.T) {
			s := parallel(t)
			var version atomic.Int32
			h.Webhook(s, place, "deployments", func(d *appsv1.Deployment) error {
				d.Spec.Template.Spec.Containers[0].Command = []string{"agent", fmt.Sprint(version.Load())}
				return nil
			})
			s.Task("migrate")
			web := h.Strategies()["Recreate"]
			s.Install(web, "migrate")
			old := s.AwaitReady(web, 1, 1)

			s.Deploy(web)
			h.Equal(t, "strategy after the same manifest", s.Strategy(web), `{"type":"Recreate"}`)

			version.Add(1)
			s.Kubectl("label", web.Target(), "team=shop")
			h.Contains(t, s.Strategy(web), `"maxUnavailable":0`)
			call := s.Call("migrate")
			s.Deploy(web)
			h.Equal(t, "old pods", s.Pods(web, 1).UIDs(), old.UIDs())
			call.Exit(0)
			s.AwaitState(web, 2, "Succeeded")
			h.Equal(t, "strategy", s.Strategy(web), `{"type":"Recreate"}`)
			h.Equal(t, "releases", len(s.Releases(web)), 2)
		})
	}
}

func TestASecondCallDoesNotTakeThePinForTheUsersStrategy(t *testing.T) {
	s := parallel(t)
	var calls atomic.Int32
	h.Webhook(s, h.AfterBookend, "deployments", func(d *appsv1.Deployment) error {
		metav1.SetMetaDataLabel(&d.ObjectMeta, "seen", fmt.Sprint(calls.Add(1)))
		return nil
	})
	web := h.Workload{Annotations: h.Pre("migrate"), Spec: "strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}"}
	failUpgrade(s, web)
	s.Deploy(web.WithTag(2))
	s.Bookend(0, "skip", web.Target())
	s.AwaitState(web, 2, "Succeeded")
	h.Contains(t, s.Strategy(web), `{"maxSurge":3,"maxUnavailable":2}`)
}

func TestImagesThatAWebhookRewritesAreReleased(t *testing.T) {
	mirror := func(spec *corev1.PodSpec) {
		spec.Containers[0].Image = "mirror/" + strings.TrimPrefix(spec.Containers[0].Image, "mirror/")
	}
	for _, kind := range []string{"Rollout", "StatefulSet"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			h.Webhook(s, h.AfterBookend, "replicasets", func(rs *appsv1.ReplicaSet) error {
				mirror(&rs.Spec.Template.Spec)
				return nil
			})
			h.Webhook(s, h.BeforeBookend, "pods", func(pod *corev1.Pod) error { mirror(&pod.Spec); return nil })
			s.Task("migrate")
			web := h.Workload{Kind: kind, Annotations: h.Pre("migrate")}
			s.Install(web, "migrate")
			s.Deploy(web.WithTag(2))
			s.Call("migrate").Exit(0)
			s.AwaitState(web, 2, "Succeeded")
			s.Deploy(web)
			h.Equal(t, "causes", s.AwaitState(web, 3, "Succeeded").Status.Causes, []v1alpha1.Cause{"rollback"})
		})
	}
}

func TestAWebhookThatRefusesATasksPodIsNamed(t *testing.T) {
	s := parallel(t)
	h.Webhook(s, h.BeforeBookend, "pods", func(*corev1.Pod) error { return errors.New("pods need a cost centre") })
	s.JobTask("migrate", "timeout: 8s")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Failed", "pods need a cost centre")
}
