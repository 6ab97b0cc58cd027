package simulator

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/internal/story"
)

const nodeLabel = "node"

var nodes = []string{"a", "b"}

// nodePods are a DaemonSet's pods on one node. Either may be nil.
type nodePods struct {
	node         string
	old, updated *corev1.Pod
	// surplus is a second old pod.
	surplus *corev1.Pod
}

func (c *controller) syncDaemonSet(ctx context.Context, set *appsv1.DaemonSet) bool {
	update, wrote := c.revise(set, &set.Spec.Template)
	if wrote {
		return true
	}
	var all []nodePods
	for _, node := range nodes {
		on := nodePods{node: node}
		for _, pod := range active(c.owned(set)) {
			switch {
			case pod.Labels[nodeLabel] != node:
			case revisionOf(pod) == update:
				on.updated = pod
			case on.old == nil:
				on.old = pod
			case story.Ready(pod) && !story.Ready(on.old):
				on.old, on.surplus = pod, on.old
			default:
				on.surplus = pod
			}
		}
		all = append(all, on)
	}
	return c.writeDaemonSetStatus(set, all) || slices.ContainsFunc(all, func(on nodePods) bool {
		return c.rollNode(ctx, set, update, on, all)
	})
}

func ready(pod *corev1.Pod) bool { return pod != nil && story.Ready(pod) }

// rollNode reports whether it created or deleted a pod on the node.
func (c *controller) rollNode(
	ctx context.Context, set *appsv1.DaemonSet, update string, on nodePods, all []nodePods,
) bool {
	rolling := set.Spec.UpdateStrategy.RollingUpdate
	surges := rolling != nil && rolling.MaxSurge.IntValue() > 0
	someNodeSurges := slices.ContainsFunc(all, func(n nodePods) bool { return n.old != nil && n.updated != nil })
	everyNodeServes := !slices.ContainsFunc(all, func(n nodePods) bool { return !ready(n.old) && !ready(n.updated) })
	var create bool
	var remove *corev1.Pod
	switch {
	case on.surplus != nil:
		remove = on.surplus
	case on.old == nil:
		create = on.updated == nil
	case on.updated != nil && surges:
		if ready(on.updated) || !ready(on.old) {
			remove = on.old
		}
	case on.updated != nil:
		// With no surge, a node keeps only its older pod, which the update then replaces.
		remove = on.updated
	case surges:
		create = !someNodeSurges || !ready(on.old)
	case rolling != nil && (everyNodeServes || !ready(on.old)):
		remove = on.old
	}
	if create {
		name := fmt.Sprint(set.Name, "-", c.api.version)
		create = c.createRevisionPod(ctx, set, name, update, map[string]string{nodeLabel: on.node})
	}
	removes := remove != nil && c.api.admitDeletion(ctx, remove)
	if removes {
		c.deletePod(remove)
	}
	return create || removes
}

func affinityFor(node string) *corev1.Affinity {
	named := corev1.NodeSelectorRequirement{Key: metav1.ObjectNameField, Operator: "In", Values: []string{node}}
	required := &corev1.NodeSelector{
		NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchFields: []corev1.NodeSelectorRequirement{named}}},
	}
	return &corev1.Affinity{NodeAffinity: &corev1.NodeAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}}
}

func (c *controller) writeDaemonSetStatus(set *appsv1.DaemonSet, all []nodePods) bool {
	status := appsv1.DaemonSetStatus{ObservedGeneration: set.Generation, Conditions: set.Status.Conditions}
	for _, on := range all {
		// A node counts by its older pod.
		pod := cmp.Or(on.old, on.updated)
		status.DesiredNumberScheduled++
		if pod == nil {
			continue
		}
		status.CurrentNumberScheduled++
		if on.old == nil {
			status.UpdatedNumberScheduled++
		}
		if ready(pod) {
			status.NumberAvailable++
		}
	}
	next := *set
	next.Status = status
	return c.api.writeStatus(set, &next)
}
