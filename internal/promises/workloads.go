package promises

import (
	"maps"
	"slices"
	"time"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// workload is one life of a workload, from its creation to its deletion.
type workload struct {
	client.Object
	story.Fields
	version story.Version
	// asked has what the workload asked for whenever it had each image.
	asked map[string]*asked
	// wasLive has the versions that had every replica ready, and no old pod, at some time while they were the workload's.
	wasLive map[story.Version]bool
	// stalledFrom and stalledUntil are when its controller last said that the progress deadline was exceeded.
	stalledFrom, stalledUntil time.Time
	// protected is set while nothing but a hold could cost the workload a pod.
	protected bool
	// hasFallback is set while the workload is held, and had only pods of a template that passed when that began.
	hasFallback bool
	// leftOver are the pods that a deleted workload of this name still had when this one was created.
	leftOver []types.UID
}

// asked is what a workload's annotations said all the time that it had one image. Less is not proof of anything,
// because the watcher may have read them at any of those times.
type asked struct {
	tasks         map[v1alpha1.Phase][]string
	inApp         bool
	doneAfterPost bool
	// letThrough is set if the image was the workload's while Bookend was suspended.
	letThrough bool
}

func (a *asked) lists(task string) bool {
	return slices.Contains(a.tasks[v1alpha1.PhasePre], task) || slices.Contains(a.tasks[v1alpha1.PhasePost], task)
}

var listedPhases = []v1alpha1.Phase{
	v1alpha1.PhasePre, v1alpha1.PhaseMid, v1alpha1.PausePhase(story.PauseStep), v1alpha1.PhasePost,
}

func (c *Checker) sawWorkload(obj client.Object, fields story.Fields) {
	w, version := c.lives[obj.GetUID()], story.VersionOf(fields.Template.ObjectMeta, &fields.Template.Spec)
	if w == nil {
		w = &workload{asked: map[string]*asked{}, wasLive: map[story.Version]bool{}}
		c.lives[obj.GetUID()], c.workloads[obj.GetName()] = w, w
		w.hasFallback = c.orphans[obj.GetName()] && c.hasReadyPod(obj.GetName())
		if !c.orphans[obj.GetName()] {
			w.leftOver = slices.Collect(maps.Keys(c.pods[obj.GetName()]))
		}
	} else if version != w.version {
		c.checkRollbackStays(w, version)
		// A rollout that is under way may still remove pods.
		w.hasFallback = w.hasFallback && !c.mayRun(w) || c.isWhole(w)
		w.protected = w.protected && !c.mayRun(w) || c.keepsItsPods(w)
	}
	wasStalled, wasDone := w.Object != nil && w.stalled(), w.Object != nil && w.mayLookDone()
	w.Object, w.Fields, w.version = obj, fields, version
	if w.stalled() && !wasStalled {
		w.stalledFrom = c.now()
	}
	if wasStalled {
		w.stalledUntil = c.now()
	}
	c.noteAnnotations(w)
	c.noteLive(w)
	if c.suspended {
		c.letThrough(w)
	}
	if !wasDone {
		c.checkToolsWait(w)
	}
}

func (c *Checker) noteAnnotations(w *workload) {
	annotation := func(key string) string { return w.GetAnnotations()[v1alpha1.Prefix+key] }
	a := w.asked[w.version.Image]
	if a == nil {
		a = &asked{tasks: map[v1alpha1.Phase][]string{}, inApp: true, doneAfterPost: true}
		for _, phase := range listedPhases {
			a.tasks[phase] = story.TaskNames(annotation(string(phase)))
		}
		w.asked[w.version.Image] = a
	}
	for phase, tasks := range a.tasks {
		listed := story.TaskNames(annotation(string(phase)))
		a.tasks[phase] = slices.DeleteFunc(tasks, func(task string) bool { return !slices.Contains(listed, task) })
	}
	a.inApp = a.inApp && story.InApp(w)
	a.doneAfterPost = a.doneAfterPost && annotation("done-after") == "post"
}

func (c *Checker) letThrough(w *workload) {
	w.asked[w.version.Image].letThrough, w.protected, w.hasFallback = true, false, false
	for _, rel := range c.releases {
		if rel.Spec.Workload.Name == w.GetName() {
			c.cleared[named{w.GetName(), rel.version()}] = true
		}
	}
	for _, pod := range c.pods[w.GetName()] {
		c.cleared[named{w.GetName(), story.VersionOf(pod.ObjectMeta, &pod.Spec)}] = true
	}
	c.cleared[named{w.GetName(), w.version}] = true
}

// wanted returns how many pods the workload should have.
func (w *workload) wanted() int {
	if daemons, ok := w.Object.(*appsv1.DaemonSet); ok {
		return int(daemons.Status.DesiredNumberScheduled)
	}
	return int(*w.Replicas)
}

func (w *workload) paused() bool { return w.Paused != nil && *w.Paused }

// stalled reports whether the controller says that the progress deadline is exceeded.
func (w *workload) stalled() bool {
	const exceeded = "ProgressDeadlineExceeded"
	switch o := w.Object.(type) {
	case *appsv1.Deployment:
		return slices.ContainsFunc(o.Status.Conditions, func(c appsv1.DeploymentCondition) bool {
			return c.Reason == exceeded
		})
	case *rollouts.Rollout:
		return slices.ContainsFunc(o.Status.Conditions, func(c rollouts.RolloutCondition) bool {
			return c.Reason == exceeded
		})
	}
	return false
}

// promoted is true for a workload that is no Rollout.
func (w *workload) promoted() bool {
	r, isRollout := w.Object.(*rollouts.Rollout)
	return !isRollout || r.Status.StableRS == r.Status.CurrentPodHash
}

// count returns how many of the workload's pods are ready and of this version, and how many others it has.
func (c *Checker) count(w *workload, version story.Version) (ready, others int) {
	for _, pod := range c.pods[w.GetName()] {
		switch {
		case story.Ready(pod) && story.VersionOf(pod.ObjectMeta, &pod.Spec) == version:
			ready++
		case pod.DeletionTimestamp == nil:
			others++
		}
	}
	return ready, others
}

func (c *Checker) servesOnly(w *workload, version story.Version) bool {
	ready, others := c.count(w, version)
	return ready == w.wanted() && others == 0
}

func (c *Checker) noteLive(w *workload) {
	oldPodRuns := slices.ContainsFunc(slices.Collect(maps.Values(c.pods[w.GetName()])), func(pod *corev1.Pod) bool {
		return runs(pod) && story.VersionOf(pod.ObjectMeta, &pod.Spec) != w.version
	})
	if ready, _ := c.count(w, w.version); ready >= w.wanted() && w.promoted() && !oldPodRuns {
		w.wasLive[w.version] = true
	}
}

// runs is false once a node has confirmed the pod's end, by deleting it with no grace period. The object goes in a
// second write, so it stays behind if the API server is killed between the two.
func runs(pod *corev1.Pod) bool {
	grace := pod.DeletionGracePeriodSeconds
	return pod.Status.Phase == corev1.PodRunning && (grace == nil || *grace > 0)
}

// current returns the workloads that exist, in the order of the cast.
func (c *Checker) current() []*workload {
	var all []*workload
	for _, manifest := range c.cast.Workloads {
		if w := c.workloads[manifest.Name]; w != nil && w.GetDeletionTimestamp() == nil {
			all = append(all, w)
		}
	}
	return all
}
