package faults

import (
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/promises"
	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

// saw gives the checker a write. A Job's pod is the run of a task, which always passes on this node.
func (p *player) saw(obj client.Object, gone bool) {
	p.changed = time.Now()
	id := obj.GetLabels()[v1alpha1.RunLabel]
	pod, isPod := obj.(*corev1.Pod)
	switch {
	case isPod && id != "":
		passed, failed := pod.Status.Phase == corev1.PodSucceeded, pod.Status.Phase == corev1.PodFailed
		if ran := passed || pod.Status.Phase == corev1.PodRunning; ran && !p.jobPods[pod.UID] {
			p.jobPods[pod.UID] = true
			p.checker.Started(runOf(pod))
		}
		if passed || failed || pod.DeletionTimestamp != nil || gone {
			p.checker.Ended(id, passed)
		}
	case gone:
		p.checker.Gone(obj)
	default:
		p.checker.Saw(obj)
	}
}

func runOf(pod *corev1.Pod) promises.Run {
	own := pod.Spec.Containers[slices.IndexFunc(pod.Spec.Containers, func(c corev1.Container) bool {
		return c.Name == "app"
	})]
	env := map[string]string{}
	for _, v := range own.Env {
		env[strings.TrimPrefix(v.Name, "BOOKEND_")] = v.Value
	}
	return promises.Run{
		ID: env["RUN"], Release: env["RELEASE"], Task: env["TASK"], Phase: v1alpha1.Phase(env["PHASE"]),
		Image: env["IMAGE"], PodImage: own.Image,
	}
}

// answer ends a program as the story says.
func (p *player) answer(call *h.Call) {
	ctx := p.T.Context()
	p.witness.inTurn(ctx, func() {
		p.checker.Started(promises.Run{
			ID: call.Run, Release: call.Release, Task: call.Task, Phase: v1alpha1.Phase(call.Phase), Image: call.Image,
		})
	})
	outcome := p.Outcome(call.Task, story.Tag(call.Image), int32(call.Attempt)) //nolint:gosec // It is small.
	select {
	case <-time.After(shortened(outcome.Takes)):
	case <-call.Gone:
		outcome.Passes = false
	}
	p.witness.inTurn(ctx, func() { p.checker.Ended(call.Run, outcome.Passes) })
	call.Exit(map[bool]int{false: 1}[outcome.Passes])
}

// addWebhooks puts one on each side of Bookend's: a mesh before it, and one that changes templates after it.
func (p *player) addWebhooks() {
	h.Webhook(p.Space, h.BeforeBookend, "pods", func(pod *corev1.Pod) error {
		proxy, at := corev1.Container{Name: "proxy", Image: "proxy"}, 1
		if pod.Labels[v1alpha1.RunLabel] != "" {
			at = 0
		}
		if len(pod.Spec.Containers) == 1 {
			pod.Spec.Containers = slices.Insert(pod.Spec.Containers, at, proxy)
		}
		return nil
	})
	h.Webhook(p.Space, h.AfterBookend, "deployments", func(d *appsv1.Deployment) error {
		d.Spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{{Name: "AGENT", Value: "injected"}}
		return nil
	})
}
