package harness

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/test/lab"
)

// Workload describes a manifest. Its strings are fields in YAML's flow style.
type Workload struct {
	// Kind defaults to Deployment, Name to web, Tag and Replicas to 1.
	Kind, Name    string
	Tag, Replicas int
	// Annotations are Bookend's, without their prefix.
	Annotations          map[string]string
	Spec, Pod, Container string
	// Labels are the workload's own, and PodAnnotations its template's.
	Labels, PodAnnotations string
}

// Pre returns annotations that list pre tasks.
func Pre(tasks string) map[string]string { return map[string]string{"pre": tasks} }

func (w Workload) kind() string { return cmp.Or(w.Kind, "Deployment") }
func (w Workload) name() string { return cmp.Or(w.Name, "web") }

// App is the value of its pods' label app.
func (w Workload) App() string {
	if len(w.name()) > 63 {
		return fmt.Sprintf("h%.8x", sha256.Sum256([]byte(w.Name)))
	}
	return w.name()
}

// Target is its KIND/NAME.
func (w Workload) Target() string { return strings.ToLower(w.kind()) + "/" + w.name() }

// WithTag returns it with another image.
func (w Workload) WithTag(tag int) Workload {
	w.Tag = tag
	return w
}

// YAML returns the manifest.
func (w Workload) YAML() string {
	apiVersion, spec := "apps/v1", w.Spec
	if w.Kind == "Rollout" {
		apiVersion, spec = "argoproj.io/v1alpha1", cmp.Or(spec, "strategy: {canary: {}}")
	}
	if w.Kind != "DaemonSet" {
		spec = fmt.Sprintf("replicas: %d, %s", cmp.Or(w.Replicas, 1), spec)
	}
	var annotations []string
	for _, key := range slices.Sorted(maps.Keys(w.Annotations)) {
		annotations = append(annotations, fmt.Sprintf("bookend.dev/%s: %q", key, w.Annotations[key]))
	}
	return fmt.Sprintf(`apiVersion: %s
kind: %s
metadata: {name: %s, annotations: {%s}, labels: {%s}}
spec: {
  selector: {matchLabels: {app: %[6]s}},
  template: {
    metadata: {labels: {app: %[6]s}, annotations: {%s}},
    spec: {terminationGracePeriodSeconds: 1, containers: [{name: app, image: %q, command: [sleep, inf], %s}], %s}
  },
  %s
  }
`, apiVersion, w.kind(), w.name(), strings.Join(annotations, ", "), w.Labels,
		w.App(), w.PodAnnotations, lab.Busybox(cmp.Or(w.Tag, 1)), w.Container, w.Pod, spec)
}

// Deploy applies the workload.
func (s *Space) Deploy(w Workload) {
	s.T.Helper()
	s.Apply(w.YAML())
}

// Install deploys the workload for the first time, with its tasks passing, and leaves later calls to the test.
func (s *Space) Install(w Workload, tasks ...string) {
	s.T.Helper()
	for _, task := range tasks {
		s.Always(task, 0)
		defer s.Manual(task)
	}
	s.Deploy(w)
	s.AwaitState(w, 1, "Succeeded")
}

// Pods are some of a workload's pods.
type Pods []corev1.Pod

// Pods returns the workload's pods of one image that are not being deleted.
func (s *Space) Pods(w Workload, tag int) Pods {
	s.T.Helper()
	var list corev1.PodList
	s.List(&list, client.MatchingLabels{"app": w.App()})
	return slices.DeleteFunc(list.Items, func(p corev1.Pod) bool {
		return p.DeletionTimestamp != nil || p.Spec.Containers[0].Image != lab.Busybox(tag)
	})
}

// Gated returns those that have a scheduling gate.
func (p Pods) Gated() Pods {
	return slices.DeleteFunc(slices.Clone(p), func(p corev1.Pod) bool { return len(p.Spec.SchedulingGates) == 0 })
}

// Ready returns those that serve.
func (p Pods) Ready() Pods {
	return slices.DeleteFunc(slices.Clone(p), func(p corev1.Pod) bool {
		return !slices.ContainsFunc(p.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
		})
	})
}

// UIDs returns their UIDs, sorted.
func (p Pods) UIDs() []types.UID {
	uids := make([]types.UID, len(p))
	for i := range p {
		uids[i] = p[i].UID
	}
	slices.Sort(uids)
	return uids
}

// AwaitReady returns the pods of one image once exactly this many serve.
func (s *Space) AwaitReady(w Workload, tag, count int) Pods {
	s.T.Helper()
	var ready Pods
	s.Await(fmt.Sprintf("the pods of image %d", tag), func() error {
		ready = s.Pods(w, tag).Ready()
		return Differ("ready pods", len(ready), count)
	})
	return ready
}

// AwaitHeld returns once the controller has made a pod or a ReplicaSet of this image, and ends the test if any such pod
// has no gate. A held ReplicaSet is kept empty, so there may be no pod to return.
func (s *Space) AwaitHeld(w Workload, tag int) Pods {
	s.T.Helper()
	var pods Pods
	s.Await(fmt.Sprintf("a pod or a ReplicaSet of image %d", tag), func() error {
		var sets appsv1.ReplicaSetList
		s.List(&sets, client.MatchingLabels{"app": w.App()})
		hasSet := slices.ContainsFunc(sets.Items, func(rs appsv1.ReplicaSet) bool {
			return rs.Spec.Template.Spec.Containers[0].Image == lab.Busybox(tag)
		})
		pods = s.Pods(w, tag)
		return Differ("there is one", hasSet || len(pods) > 0, true)
	})
	Equal(s.T, "gated pods", len(pods.Gated()), len(pods))
	return pods
}

// AwaitAdmission returns once the API server calls the webhook on workloads.
func (s *Space) AwaitAdmission() {
	s.T.Helper()
	s.Await("admission", func() error {
		out, err := s.TryKubectl(Workload{Name: "probe"}.YAML(), "create", "--dry-run=server", "-o", "yaml", "-f", "-")
		return errors.Join(err, Lacks(out, v1alpha1.StatusAnnotation))
	})
}

// Release sees a workload through one release whose pre task migrate passes.
func (s *Space) Release(w Workload, number int32) {
	s.T.Helper()
	s.Deploy(w)
	call := s.Call("migrate")
	s.AwaitHeld(w, cmp.Or(w.Tag, 1))
	call.Exit(0)
	s.AwaitState(w, number, "Succeeded")
}

// WatchFreePods returns a function that names each pod of this image that has had no gate since the call.
func (s *Space) WatchFreePods(tag int) func() []string {
	s.T.Helper()
	changes, err := s.Client.Watch(s.T.Context(), &corev1.PodList{}, client.InNamespace(s.Name))
	Check(s.T, err)
	var mu sync.Mutex
	free := map[string]bool{}
	go func() {
		for change := range changes.ResultChan() {
			mu.Lock()
			if pod, isPod := change.Object.(*corev1.Pod); isPod && len(pod.Spec.SchedulingGates) == 0 &&
				pod.Spec.Containers[0].Image == lab.Busybox(tag) {
				free[pod.Name] = true
			}
			mu.Unlock()
		}
		mu.Lock()
		defer mu.Unlock()
		free["(the watch ended)"] = true
	}()
	return func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Sorted(maps.Keys(free))
	}
}

// AwaitEvent returns once a Kubernetes Event of the namespace has these words.
func (s *Space) AwaitEvent(words string) {
	s.T.Helper()
	s.Await("an Event", func() error { return Lacks(s.Kubectl("get", "events"), words) })
}
