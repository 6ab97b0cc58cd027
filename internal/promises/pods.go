package promises

import (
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
	createdUnguarded := before == nil && c.admissionDown
	if freed := !story.Gated(pod) && (before == nil || story.Gated(before)); freed && !createdUnguarded {
		c.checkPodMayRun(w, pod)
	}
	if createdUnguarded {
		w.protected = false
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

func (c *Checker) mayRun(w *workload) bool { return c.cleared[named{w.GetName(), w.version}] }

// checkHoldRemovesNoPod is promise 2, for a workload that nobody scales and whose pods nothing else disturbs.
func (c *Checker) checkHoldRemovesNoPod(w *workload, pod *corev1.Pod) {
	var ready int
	for _, other := range c.pods[w.GetName()] {
		if story.Ready(other) {
			ready++
		}
	}
	if !w.protected || c.mayRun(w) || ready >= w.wanted() {
		return
	}
	a := w.asked[w.version.Image]
	_, enforced := c.cast.Task(story.Policy)
	if enforced || a.inApp || slices.ContainsFunc(a.tasks[v1alpha1.PhasePre], c.blocks) {
		c.violate("2: a hold removes a ready pod", "%s, while %s is held", pod.Name, w.version)
	}
}
