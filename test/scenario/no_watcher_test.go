package scenario

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

const refusedByPolicy = "its template is held until a watcher"

// refuseReleases has a quota refuse any further Release, until the returned function is called.
func refuseReleases(s *h.Space) (allow func()) {
	s.T.Helper()
	s.Apply(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: full},
  spec: {hard: {count/releases.bookend.dev: 0}}}`)
	// The quota's controller can take half a minute to learn of a new kind.
	s.Kubectl("patch", "resourcequota/full", "--subresource=status", "--type=merge", "-p",
		`{"status": {"hard": {"count/releases.bookend.dev": 0}, "used": {"count/releases.bookend.dev": 0}}}`)
	s.Await("the quota", func() error {
		return h.Differ("hard", s.Kubectl("get", "resourcequota/full", "-o", "jsonpath={.status.hard.*}"), "0")
	})
	return func() { s.Kubectl("delete", "resourcequota/full") }
}

func TestATemplateThatHasNoReleaseYetIsHeldWithNoWatcher(t *testing.T) {
	type trial struct {
		*h.Space
		w     h.Workload
		allow func()
		free  func() []string
	}
	var trials []trial
	for _, name := range []string{"Deployment", "StatefulSet", "OnDeleteStatefulSet", "DaemonSet", "Canary"} {
		for _, isUpgrade := range []bool{false, true} {
			s, w := world.Space(t), h.Strategies()[name]
			s.Task("migrate")
			if isUpgrade {
				s.Install(w, "migrate")
			}
			trials = append(trials, trial{s, w, refuseReleases(s), s.WatchFreePods(2)})
		}
	}
	// The controllers see the template only when the watcher has gone.
	for _, controller := range []*lab.Process{world.Controllers, world.Argo} {
		controller.Signal(syscall.SIGSTOP)
		defer controller.Signal(syscall.SIGCONT)
	}
	for _, x := range trials {
		x.Deploy(x.w.WithTag(2))
	}
	h.Kill(t, world.Watcher)
	world.Controllers.Signal(syscall.SIGCONT)
	world.Argo.Signal(syscall.SIGCONT)
	for _, x := range trials {
		if x.w.Kind == "" || x.w.Kind == "Rollout" {
			continue
		}
		old := x.Pods(x.w, 1)
		x.DeletePods(old...)
		if len(old) > 0 && x.w.Kind == "StatefulSet" && x.w.Spec == "" {
			x.AwaitReady(x.w, 1, 1)
		} else {
			x.AwaitEvent(refusedByPolicy)
		}
	}
	h.Up(t, world.Watcher)
	for _, x := range trials {
		h.Equal(t, "pods of the held template in "+x.Name, x.free(), nil)
		x.Always("migrate", 0)
		x.allow()
	}
	for _, x := range trials {
		x.AwaitField(x.w, `.metadata.annotations.bookend\.dev/hold`, "")
	}
}

func TestAWorkloadWhosePostTaskFailedScalesFromZeroWithNoWatcher(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate")
	s.Task("smoke")
	s.Always("migrate", 0)
	s.Always("smoke", 1)
	var all []h.Workload
	for _, kind := range []string{"Deployment", "StatefulSet", "Rollout"} {
		w := h.Workload{Kind: kind, Name: strings.ToLower(kind), Annotations: h.Pre("migrate")}
		w.Annotations["post"] = "smoke"
		all = append(all, w)
		s.Deploy(w)
		s.AwaitField(w, h.StatusPath, "Failed")
		s.Scale(w, 1, 0)
	}
	h.Kill(t, world.Watcher)
	for _, w := range all {
		s.Scale(w, 1, 2)
	}
	for _, w := range all[:2] {
		_, err := s.TryKubectl("", "rollout", "status", w.Target(), "--timeout=2s")
		h.Contains(t, fmt.Sprint(err), "timed out")
	}
}

func TestAControllerThatWasRefusedIsWokenWhenAWatcherIsBack(t *testing.T) {
	s := parallel(t)
	web := h.Strategies()["StatefulSet"]
	failUpgrade(s, web)
	// A controller that another webhook refuses backs off just as it does with no watcher.
	var refusing atomic.Bool
	var tries atomic.Int32
	h.Webhook(s, h.BeforeBookend, "statefulsets/status", func(set *appsv1.StatefulSet) error {
		isWakeUp := slices.ContainsFunc(set.Status.Conditions,
			func(c appsv1.StatefulSetCondition) bool { return !c.LastTransitionTime.IsZero() })
		if isWakeUp {
			refusing.Store(false)
		}
		if refusing.Load() {
			tries.Add(1)
			return errors.New("not now")
		}
		return nil
	})
	refusing.Store(true)
	s.Scale(web, 1, 2)
	s.AwaitField(web, ".status.readyReplicas", "2")
	h.Equal(t, "it was refused, and then woken", []bool{tries.Load() > 0, refusing.Load()}, []bool{true, false})
}

func TestARefusedReleaseIsNamedAndGoesOnWhenThereIsRoom(t *testing.T) {
	s := parallel(t)
	web := h.Strategies()["Deployment"]
	s.Task("migrate")
	s.Install(web, "migrate")
	allow := refuseReleases(s)
	s.Deploy(web.WithTag(2))
	s.AwaitField(web, h.StatusPath, "Refused")
	const cause = "exceeded quota: full"
	s.AwaitEvent(cause)
	s.Await("the status", func() error { return h.Lacks(s.Field(web, ".status.conditions"), "Stalled", cause) })
	for _, command := range [][]string{
		{"status", web.Target()}, {"wait", web.Target()}, append([]string{"doctor"}, s.NATSFlags...),
	} {
		h.Contains(t, s.Bookend(2, command...), cause)
	}
	s.AwaitHeld(web, 2)
	allow()
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 2, "Succeeded")
	s.Kubectl("rollout", "status", web.Target())
}

// The test stands in for a controller that has yet to see the revert, and still asks for pods of the failed template.
func TestARevertLetsNoPodOfTheFailedTemplateOut(t *testing.T) {
	spaces, all := map[string]*h.Space{}, h.Strategies()
	for _, name := range []string{"Deployment", "StatefulSet", "DaemonSet"} {
		spaces[name] = world.Space(t)
		failUpgrade(spaces[name], all[name])
	}
	world.Controllers.Signal(syscall.SIGSTOP)
	defer world.Controllers.Signal(syscall.SIGCONT)
	failed := map[string]string{}
	for name, s := range spaces {
		failed[name] = s.AwaitState(all[name], 2, "Failed").Status.PodHash
		s.Deploy(all[name])
		s.AwaitRelease(all[name], 3, func(s *v1alpha1.ReleaseStatus) error { return h.Differ("admitted", s.Admitted, true) })
	}
	size := spaces["Deployment"].Kubectl("patch", "replicaset/web-"+failed["Deployment"],
		"-p", `{"spec": {"replicas": 1}}`, "-o", "jsonpath={.spec.replicas}")
	h.Equal(t, "the size of the failed ReplicaSet", size, "0")

	h.Kill(t, world.Watcher)
	for _, kind := range []string{"StatefulSet", "DaemonSet"} {
		s := spaces[kind]
		err := s.TryApply(fmt.Sprintf(`{apiVersion: v1, kind: Pod, spec: {containers: [{name: app, image: app}]},
  metadata: {name: late, labels: {controller-revision-hash: %q},
    ownerReferences: [{apiVersion: apps/v1, kind: %s, name: web, uid: %q, controller: true}]}}`,
			failed[kind], kind, s.Field(all[kind], ".metadata.uid")))
		h.Contains(t, fmt.Sprint(err), refusedByPolicy)
	}
	h.Up(t, world.Watcher)
	world.Controllers.Signal(syscall.SIGCONT)
	for name, s := range spaces {
		s.AwaitField(all[name], h.StatusPath, "Succeeded")
		h.Equal(t, name+": the hold", s.Field(all[name], `.metadata.annotations.bookend\.dev/hold`), "")
	}
}

// editWebhook changes one of Bookend's mutating webhooks until the end of the test.
func editWebhook(t *testing.T, name string, change func(*registrationv1.MutatingWebhook)) (undo func()) {
	t.Helper()
	set := func(change func(*registrationv1.MutatingWebhook)) {
		ctx, config := context.WithoutCancel(t.Context()), &registrationv1.MutatingWebhookConfiguration{}
		h.Check(t, world.Client.Get(ctx, client.ObjectKey{Name: "bookend"}, config))
		change(&config.Webhooks[slices.IndexFunc(config.Webhooks,
			func(w registrationv1.MutatingWebhook) bool { return strings.HasPrefix(w.Name, name+".") })])
		h.Check(t, world.Client.Update(ctx, config))
	}
	var was registrationv1.MutatingWebhook
	set(func(w *registrationv1.MutatingWebhook) { was = *w.DeepCopy(); change(w) })
	undo = func() { set(func(w *registrationv1.MutatingWebhook) { *w = was }) }
	t.Cleanup(undo)
	return undo
}

func TestAHoldThatGotNoPinIsRepaired(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate")
	web := h.Workload{Spec: "strategy: {type: Recreate}"}
	editWebhook(t, "edits", func(w *registrationv1.MutatingWebhook) { *w.ClientConfig.URL += "/nowhere" })
	// The task comes before the controller has made a revision, so it is the watcher that adds the hold.
	world.Controllers.Signal(syscall.SIGSTOP)
	defer world.Controllers.Signal(syscall.SIGCONT)
	s.Deploy(web)
	s.AwaitState(web, 1, "Held")
	s.Kubectl("annotate", web.Target(), "bookend.dev/pre=migrate")
	s.AwaitField(web, ".spec.strategy.type", "RollingUpdate")
	world.Controllers.Signal(syscall.SIGCONT)
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	h.Equal(t, "the strategy", s.Strategy(web), `{"type":"Recreate"}`)
}

func TestAWebhookThatFailsOpenLetsARequestThroughWhenItsHandlerFails(t *testing.T) {
	s := parallel(t)
	// The handler cannot find this pod's ReplicaSet.
	_, err := s.TryKubectl(`---
{apiVersion: v1, kind: Pod, spec: {containers: [{name: app, image: app}]}, metadata: {name: stray,
  ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: gone, uid: gone, controller: true}]}}`,
		"create", "--dry-run=server", "-f", "-")
	h.Check(t, err)
	h.Contains(t, world.Watcher.Output(), `"msg":"a webhook failed","webhook":"pods","namespace":"`+s.Name)
}

func TestAManifestThatWasExportedWithItsGenerationKeepsTheStrategy(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Spec: "strategy: {rollingUpdate: {maxSurge: 3, maxUnavailable: 2}}", Annotations: h.Pre("migrate")}
	failUpgrade(s, web)
	s.Kubectl("patch", web.Target(), "-p",
		`{"metadata": {"generation": 57}, "spec": {"strategy": {"type": "Recreate", "rollingUpdate": null}}}`)
	s.Bookend(0, "unhold", web.Target())
	s.AwaitState(web, 2, "Succeeded")
	h.Equal(t, "the strategy", s.Strategy(web), `{"type":"Recreate"}`)
}
