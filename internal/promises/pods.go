package promises

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

func (c *Checker) sawPod(pod *corev1.Pod) {
	name := pod.Labels[story.NameLabel]
	if c.pods[name] == nil {
		c.pods[name] = map[types.UID]*corev1.Pod{}
	}
	before := c.pods[name][pod.UID]
	c.pods[name][pod.UID] = pod
	w := c.workloads[name]
	if w == nil || w.GetDeletionTimestamp() != nil {
		return
	}
	version := story.VersionOf(pod.ObjectMeta, &pod.Spec)
	mayBeUnseen := before == nil && !story.Gated(pod) && (c.admissionDown || !c.KnowsAdmission)
	createdUnguarded := mayBeUnseen && !c.cleared[named{name, version}] && !c.hasBlockingTask(w, version)
	if freed := !story.Gated(pod) && (before == nil || story.Gated(before)); freed && !createdUnguarded {
		c.checkPodMayRun(w, pod)
		c.checkRecreate(w, pod)
		c.checkMidRunsAlone()
	}
	if createdUnguarded {
		w.protected, w.hasFallback = false, false
	}
	if before != nil && story.Ready(before) && pod.DeletionTimestamp != nil {
		c.checkHoldRemovesNoPod(w, pod)
	}
	c.noteLive(w)
}

// checkPodMayRun is promise 1.
func (c *Checker) checkPodMayRun(w *workload, pod *corev1.Pod) {
	version := story.VersionOf(pod.ObjectMeta, &pod.Spec)
	if !c.suspended && !c.cleared[named{w.GetName(), version}] {
		c.violate("1: a pod runs before its release has passed", "%s of %s", pod.Name, version)
	}
}

// checkRecreate is part of promise 6: a pin must not start a new pod beside an old one that its user wanted gone first.
func (c *Checker) checkRecreate(w *workload, pod *corev1.Pod) {
	manifest, _ := c.cast.Workload(w.GetName())
	if manifest.Strategy != story.Recreate || !w.protected || story.VersionOf(pod.ObjectMeta, &pod.Spec) != w.version {
		return
	}
	for _, other := range c.pods[w.GetName()] {
		if story.Ready(other) && story.VersionOf(other.ObjectMeta, &other.Spec) != w.version {
			c.violate("6: a pin overrides Recreate", "%s starts beside %s", pod.Name, other.Name)
		}
	}
}

func (c *Checker) mayRun(w *workload) bool { return c.cleared[named{w.GetName(), w.version}] }

// checkHoldRemovesNoPod is promise 2, for a workload that nobody scales and whose pods nothing else disturbs.
func (c *Checker) checkHoldRemovesNoPod(w *workload, pod *corev1.Pod) {
	var ready int
	for _, other := range c.pods[w.GetName()] {
		if story.Ready(other) {
			ready++
		}
	}
	if w.protected && c.isHeld(w) && ready < w.wanted() {
		c.violate("2: a hold removes a ready pod", "%s, while %s is held", pod.Name, w.version)
	}
}

// keepsItsPods reports whether neither the workload's controller nor the garbage collector has a pod to remove.
func (c *Checker) keepsItsPods(w *workload) bool {
	awaitsCollector := slices.ContainsFunc(w.leftOver, func(uid types.UID) bool {
		pod := c.pods[w.GetName()][uid]
		return pod != nil && pod.DeletionTimestamp == nil
	})
	return c.servesOnly(w, w.version) && !c.scaling[w.GetName()] && !c.rollsOutSpelling(w) && !awaitsCollector
}

// rollsOutSpelling reports whether the controller has yet to replace a pod only because the template was respelt.
// The controllers of StatefulSets and DaemonSets compare bytes, so to them another spelling is another revision.
func (c *Checker) rollsOutSpelling(w *workload) bool {
	respelt := slices.ContainsFunc(slices.Collect(maps.Values(c.pods[w.GetName()])), func(pod *corev1.Pod) bool {
		return pod.DeletionTimestamp == nil && story.Spelling(&pod.Spec) != story.Spelling(&w.Template.Spec)
	})
	return respelt && (w.Kind == story.StatefulSet || w.Kind == story.DaemonSet)
}

// isHeld reports whether the workload's template has a blocking pre task, and may not run yet.
func (c *Checker) isHeld(w *workload) bool { return !c.mayRun(w) && c.hasBlockingTask(w, w.version) }

func (c *Checker) hasBlockingTask(w *workload, version story.Version) bool {
	a := w.asked[version.Image]
	_, enforced := c.cast.Task(story.Policy)
	return enforced || a != nil && (a.inApp || len(a.tasks[v1alpha1.PhaseMid]) > 0 ||
		slices.ContainsFunc(a.tasks[v1alpha1.PhasePre], c.blocks))
}

// isWhole reports whether the workload's template has passed and has been live, and it has just the pods that it wants.
func (c *Checker) isWhole(w *workload) bool {
	wentLive := slices.ContainsFunc(c.open(), func(rel *release) bool {
		return rel.Spec.Workload.UID == w.GetUID() && rel.version() == w.version && rel.Status.LiveAt != nil
	})
	return wentLive && c.servesOnly(w, w.version)
}

func (c *Checker) hasReadyPod(name string) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(c.pods[name])), story.Ready)
}

// checkHoldLeavesServiceWhole is the rest of promise 2: a held workload comes to have as many pods as it wants.
func (c *Checker) checkHoldLeavesServiceWhole(w *workload) {
	var ready int
	for _, pod := range c.pods[w.GetName()] {
		switch {
		case story.Ready(pod):
			ready++
		case !story.Gated(pod):
			// It is starting or ending, and the controller may be waiting for that.
			return
		}
	}
	if w.hasFallback && c.isHeld(w) && ready < w.wanted() {
		c.violate("2: a held workload does not heal or scale", "%s has %d of %d pods", w.GetName(), ready, w.wanted())
	}
}
