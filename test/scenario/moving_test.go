package scenario

import (
	"fmt"
	"regexp"
	"strings"
	"syscall"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestAWorkloadThatIsCreatedOverOrphanedPodsKeepsThem(t *testing.T) {
	for _, name := range []string{"Deployment", "Recreate", "StatefulSet", "DaemonSet", "Canary", "BlueGreen"} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.ApplyServices()
			s.Task("migrate")
			w := h.Strategies()[name]
			s.Install(w, "migrate")
			old := s.AwaitReady(w, 1, 1)

			s.Kubectl("delete", w.Target(), "--cascade=orphan")
			s.Deploy(w.WithTag(2))
			s.Call("migrate").Exit(1)
			s.AwaitField(w, h.StatusPath, "Failed")
			s.Await("the pods to be adopted", func() error {
				return h.Lacks(s.Kubectl("get", "releases.bookend.dev", "-o", "yaml"), "runningHashes")
			})
			h.Equal(t, "old pods", s.Pods(w, 1).Ready().UIDs(), old.UIDs())
			s.Evict(&old[0])
			s.AwaitReady(w, 1, 1)

			s.Bookend(0, "skip", w.Target())
			s.AwaitReady(w, 2, 1)
			s.AwaitReady(w, 1, 0)
		})
	}
}

// Argo takes the held revision as stable whenever the active Service selects none.
func TestAFailedBlueGreenRolloutServesOnWhenItOrItsServiceIsCreatedAgain(t *testing.T) {
	for name, createAgain := range map[string]func(*h.Space, h.Workload){
		"Rollout": func(s *h.Space, w h.Workload) {
			s.Kubectl("delete", w.Target(), "--cascade=orphan")
			s.AwaitSelected("stable", "")
			s.Deploy(w.WithTag(3))
			s.Call("migrate").Exit(1)
			s.AwaitField(w, h.StatusPath, "Failed")
		},
		"Service at zero": func(s *h.Space, w h.Workload) {
			s.Scale(w, 1, 0)
			s.Kubectl("delete", "service", "stable")
			s.ApplyServices()
			s.Kubectl("annotate", w.Target(), "example.com/note=x")
			s.AwaitSelected("stable", s.Field(w, ".status.currentPodHash"))
			s.Scale(w, 1, 1)
		},
		"Service": func(s *h.Space, w h.Workload) {
			s.Kubectl("delete", "service", "stable")
			s.ApplyServices()
			// Argo sees the new Service only when something else makes it sync the Rollout.
			s.Kubectl("annotate", w.Target(), "example.com/note=x")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, w := parallel(t), h.Strategies()["BlueGreen"]
			failUpgrade(s, w)
			old, passed := s.AwaitReady(w, 1, 1), s.Field(w, ".status.stableRS")

			createAgain(s, w)
			s.AwaitSelected("stable", passed)
			s.AwaitField(w, ".status.stableRS", passed)
			if name != "Service at zero" {
				h.Equal(t, "old pods", s.Pods(w, 1).Ready().UIDs(), old.UIDs())
			}
			s.Scale(w, 1, 0)
			s.Scale(w, 1, 2)
			s.AwaitSelected("stable", passed)
			s.AwaitField(w, ".status.stableRS", passed)

			s.Bookend(0, "skip", w.Target())
			s.AwaitField(w, h.StatusPath, "Succeeded")
			s.AwaitReady(w, 1, 0)
		})
	}
}

func TestAnAdoptedReplicaSetOutlastsArgosDeadlineUntilItIsStable(t *testing.T) {
	s, w := parallel(t), h.Strategies()["BlueGreen"]
	s.ApplyServices()
	s.Task("migrate")
	s.Install(w, "migrate")
	set := "replicaset/web-" + s.Field(w, ".status.stableRS")
	s.Kubectl("delete", w.Target(), "--cascade=orphan")
	// With no Service, the new Rollout gets no stable revision, as if the watcher were slow to give it one.
	s.Kubectl("delete", "service", "stable")
	s.Deploy(w.WithTag(2))
	s.Await("the ReplicaSet to be adopted", func() error {
		return h.Lacks(s.Kubectl("get", set, "-o", "jsonpath={.metadata.ownerReferences}"), "Rollout")
	})

	s.Kubectl("annotate", set, "scale-down-deadline=2020-01-01T00:00:00Z")
	out, err := s.TryKubectl("", "patch", set, "-p", `{"spec":{"replicas":0}}`)
	h.Contains(t, fmt.Sprint(out, err), "so these pods stay")
}

// delayDeletion keeps an object from going once it is deleted, as another controller's finalizer would.
func delayDeletion(s *h.Space, target string) (letGo func()) {
	s.T.Helper()
	s.Kubectl("patch", target, "--type=merge", "-p", `{"metadata":{"finalizers":["example.com/slow"]}}`)
	return func() { s.Kubectl("patch", target, "--type=merge", "-p", `{"metadata":{"finalizers":null}}`) }
}

func TestASuccessorHealsOnTheOrphanedRevisionEvenIfItNeverSawThePod(t *testing.T) {
	s, w := parallel(t), h.Strategies()["DaemonSet"]
	s.Task("migrate")
	s.Install(w, "migrate")
	// A watcher that is behind would still have this Release when the successor comes.
	defer delayDeletion(s, "releases.bookend.dev/"+s.Releases(w)[0].Name)()
	// Times of creation are in whole seconds.
	s.Let("1s")
	s.Kubectl("delete", w.Target(), "--cascade=orphan")
	s.DeletePods(s.Pods(w, 1)[0])

	s.Deploy(w.WithTag(2))
	s.Call("migrate").Exit(1)
	s.AwaitField(w, h.StatusPath, "Failed")
	s.AwaitReady(w, 1, 1)
}

func TestASuccessorHealsEvenIfItsOrphansAreLostBeforeItAdoptsThem(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate")
	var all []h.Workload
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		w := h.Workload{Kind: kind, Name: strings.ToLower(kind), Annotations: h.Pre("migrate")}
		s.Install(w, "migrate")
		all = append(all, w)
	}
	// Times of creation are in whole seconds.
	s.Let("1s")
	for _, w := range all {
		s.Kubectl("delete", w.Target(), "--cascade=orphan")
		s.Await("its Release to go", func() error { return h.Differ("Releases", len(s.Releases(w)), 0) })
	}

	signal := func(signal syscall.Signal) {
		world.Controllers.Signal(signal)
		world.Argo.Signal(signal)
	}
	signal(syscall.SIGSTOP)
	defer signal(syscall.SIGCONT)
	for _, w := range all {
		s.Deploy(w.WithTag(2))
		s.DeletePods(s.Pods(w, 1)[0])
	}
	signal(syscall.SIGCONT)
	for _, w := range all {
		s.AwaitReady(w, 1, 1)
		s.Bookend(0, "skip", w.Target())
		s.AwaitReady(w, 2, 1)
		s.AwaitField(w, `.metadata.annotations.bookend\.dev/orphans`, "")
	}
}

func TestASuccessorOfAnotherNameHealsOnOrphansThatAreLostBeforeItAdoptsThem(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate")
	web, shop := h.Workload{Annotations: h.Pre("migrate")}, h.Workload{Name: "shop"}
	s.Install(web, "migrate")
	// Times of creation are in whole seconds.
	s.Let("1s")
	s.Kubectl("delete", web.Target(), "--cascade=orphan")
	s.Await("its Release to go", func() error { return h.Differ("Releases", len(s.Releases(web)), 0) })

	world.Controllers.Signal(syscall.SIGSTOP)
	defer world.Controllers.Signal(syscall.SIGCONT)
	s.Apply(strings.Replace(web.WithTag(2).YAML(), "{name: web,", "{name: shop,", 1))
	s.DeletePods(s.Pods(web, 1)[0])
	// The watcher says this after two seconds, so the pod's replacement is clearly younger than the workload.
	s.AwaitState(shop, 1, "Held", "waiting for its controller")
	world.Controllers.Signal(syscall.SIGCONT)

	s.Call("migrate").Exit(1)
	s.AwaitField(shop, h.StatusPath, "Failed")
	// The ReplicaSet may have made this pod while it still had no owner.
	s.DeletePods(s.AwaitReady(web, 1, 1)[0])
	s.AwaitReady(web, 1, 1)
}

func TestAHeldReplicaSetStaysEmptyWhileItsWorkloadIsBeingDeleted(t *testing.T) {
	s, w := parallel(t), h.Strategies()["Canary"]
	s.Task("migrate")
	s.Deploy(w)
	s.Call("migrate")
	s.AwaitHeld(w, 1)
	defer delayDeletion(s, w.Target())()
	s.Kubectl("delete", w.Target(), "--wait=false")

	set := strings.TrimSpace(s.Kubectl("get", "replicasets", "-o", "name"))
	size := s.Kubectl("patch", set, "-p", `{"spec":{"replicas":1}}`, "-o", "jsonpath={.spec.replicas}")
	h.Equal(t, "its replicas", size, "0")
}

// saved returns the workload as `kubectl get -o yaml` shows it, without what ties it to its place.
func saved(s *h.Space, w h.Workload) string {
	s.T.Helper()
	place := regexp.MustCompile(`(?m)^  (namespace|uid|resourceVersion): .*\n`)
	return place.ReplaceAllString(s.Kubectl("get", w.Target(), "-o", "yaml"), "")
}

func TestACopyOfAHeldWorkloadGetsItsOwnStrategyBack(t *testing.T) {
	for _, name := range []string{"Recreate", "StatefulSet", "DaemonSet", "CanaryWithSteps", "BlueGreen"} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			w := h.Strategies()[name]
			s.ApplyServices()
			s.Task("migrate")
			s.Install(w, "migrate")
			own := s.Strategy(w)
			s.Deploy(w.WithTag(2))
			s.Call("migrate")
			manifest := saved(s, w)

			plain, enabled := world.SpaceWith(t, nil), world.Space(t)
			enabled.ApplyServices()
			enabled.Task("migrate")
			for _, to := range []*h.Space{plain, enabled, enabled} {
				_, err := to.TryKubectl(manifest, "apply", "-f", "-")
				h.Check(t, err)
			}
			h.Equal(t, "the strategy where nothing is held", plain.Strategy(w), own)
			enabled.Call("migrate").Exit(0)
			enabled.AwaitState(w, 1, "Succeeded")
			h.Equal(t, "the strategy after the copy's own hold", enabled.Strategy(w), own)
		})
	}
}

func TestASavedStrategyThatIsEditedOrCutShortIsRepairedOrRefused(t *testing.T) {
	s := parallel(t)
	w := h.Strategies()["Recreate"]
	failUpgrade(s, w)
	for _, edit := range []string{`={"type":"RollingUpdate"}`, `={"type":`, "-"} {
		s.Kubectl("annotate", "--overwrite", w.Target(), "bookend.dev/strategy"+edit, "bookend.dev/hold-")
	}
	cut := strings.Replace(saved(s, w), `{"type":"Recreate",`, `{"type":"Recre`, 1)
	_, err := world.Space(t).TryKubectl(cut, "create", "-f", "-")
	h.Contains(t, fmt.Sprint(err), "bookend.dev/strategy of deployment/web is damaged", "remove it")

	s.Bookend(0, "skip", w.Target())
	s.AwaitState(w, 2, "Succeeded")
	h.Equal(t, "strategy", s.Strategy(w), `{"type":"Recreate"}`)
}

func TestDoctorFindsAStrayPin(t *testing.T) {
	t.Parallel()
	s := world.SpaceWith(t, nil)
	s.Deploy(h.Workload{Kind: "StatefulSet", Spec: "updateStrategy: {rollingUpdate: {partition: 1000000000}}"})
	h.Contains(t, s.Bookend(2, append([]string{"doctor"}, s.NATSFlags...)...), "statefulset/web", "Bookend's pin")
}
