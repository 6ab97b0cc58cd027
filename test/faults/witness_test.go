package faults

import (
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

// witness records what happens in the namespace as it happens.
type witness struct {
	mu sync.Mutex
	// passed is when the task of each workload and image was first told to succeed, or was seen to have.
	passed map[string]time.Time
	// freed is when each workload's pod was first seen with no gate.
	freed map[types.UID]sighting
	// jobPods are the pods that each attempt has had.
	jobPods map[string]map[types.UID]bool
	states  map[string]v1alpha1.State
	// changed is when a Release last did.
	changed time.Time
}

type sighting struct {
	pod, workload, image string
	at                   time.Time
}

func startWitness(s *h.Space) *witness {
	w := &witness{
		passed: map[string]time.Time{}, freed: map[types.UID]sighting{}, jobPods: map[string]map[types.UID]bool{},
		states: map[string]v1alpha1.State{},
	}
	follow(s, func() client.ObjectList { return &corev1.PodList{} }, w.sawPod)
	follow(s, func() client.ObjectList { return &v1alpha1.ReleaseList{} }, w.sawRelease)
	return w
}

// follow lists again as soon as the API server is back. An informer would back off, and miss more.
func follow[T client.Object](s *h.Space, newList func() client.ObjectList, saw func(T)) {
	ctx := s.T.Context()
	go func() {
		for tick := time.Tick(200 * time.Millisecond); ctx.Err() == nil; <-tick {
			// A watch with no resourceVersion starts with every object that exists.
			changes, err := s.Client.Watch(ctx, newList(), client.InNamespace(s.Name))
			if err != nil {
				continue
			}
			for change := range changes.ResultChan() {
				if obj, ok := change.Object.(T); ok {
					saw(obj)
				}
			}
		}
	}()
}

func (w *witness) pass(task, workload, image string, at time.Time) {
	if first, known := w.passed[task+workload+image]; !known || at.Before(first) {
		w.passed[task+workload+image] = at
	}
}

func (w *witness) migrated(workload, image string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.pass("migrate", workload, image, time.Now())
}

func (w *witness) sawPod(pod *corev1.Pod) {
	w.mu.Lock()
	defer w.mu.Unlock()
	c := pod.Spec.Containers[0]
	if job := pod.Labels["job-name"]; job != "" {
		if w.jobPods[job] == nil {
			w.jobPods[job] = map[types.UID]bool{}
		}
		w.jobPods[job][pod.UID] = true
		if pod.Status.Phase == corev1.PodSucceeded {
			workload := c.Env[slices.IndexFunc(c.Env, func(e corev1.EnvVar) bool { return e.Name == "BOOKEND_WORKLOAD" })].Value
			w.pass("backup", workload, c.Image, pod.Status.ContainerStatuses[0].State.Terminated.FinishedAt.Time)
		}
		return
	}
	if _, seen := w.freed[pod.UID]; !seen && len(pod.Spec.SchedulingGates) == 0 {
		w.freed[pod.UID] = sighting{pod: pod.Name, workload: pod.Labels["app"], image: c.Image, at: time.Now()}
	}
}

func (w *witness) sawRelease(rel *v1alpha1.Release) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.states[rel.Spec.Workload.Name+rel.Spec.Template.Images[0].Image], w.changed = rel.Status.State, time.Now()
}

func (w *witness) state(workload, image string) v1alpha1.State {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.states[workload+image]
}

func (w *witness) quietFor() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	return time.Since(w.changed)
}
