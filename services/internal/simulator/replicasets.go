package simulator

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
)

// replicaSet is one with a count of its pods.
type replicaSet struct {
	*appsv1.ReplicaSet
	want, have, ready int32
	pods              []*corev1.Pod
}

// setKeys are the label and the annotations that a controller puts on its ReplicaSets.
type setKeys struct{ hash, revision, desired string }

var (
	deploymentKeys = setKeys{
		appsv1.DefaultDeploymentUniqueLabelKey,
		"deployment.kubernetes.io/revision", "deployment.kubernetes.io/desired-replicas",
	}
	rolloutKeys = setKeys{
		rollouts.DefaultRolloutUniqueLabelKey,
		"rollout.argoproj.io/revision", "rollout.argoproj.io/desired-replicas",
	}
)

func (c *controller) keys() setKeys {
	if c.manifest.Kind == story.Rollout {
		return rolloutKeys
	}
	return deploymentKeys
}

func (c *controller) number(rs *appsv1.ReplicaSet) int {
	number, _ := strconv.Atoi(rs.Annotations[c.keys().revision])
	return number
}

// replicaSets returns the workload's, oldest first.
func (c *controller) replicaSets() []replicaSet {
	var sets []replicaSet
	pods := c.pods()
	for _, rs := range labelled[*appsv1.ReplicaSet](c.api, "ReplicaSet", c.manifest.Name) {
		own := slices.DeleteFunc(slices.Clone(pods), func(pod *corev1.Pod) bool { return !metav1.IsControlledBy(pod, rs) })
		alive := countPods(own, func(pod *corev1.Pod) bool { return !terminating(pod) })
		sets = append(sets, replicaSet{rs, *rs.Spec.Replicas, alive, countPods(own, story.Ready), own})
	}
	slices.SortFunc(sets, func(a, b replicaSet) int { return c.number(a.ReplicaSet) - c.number(b.ReplicaSet) })
	return sets
}

// total adds up the ReplicaSets.
func total(sets []replicaSet) (sum replicaSet) {
	for _, rs := range sets {
		sum.want, sum.have, sum.ready = sum.want+rs.want, sum.have+rs.have, sum.ready+rs.ready
		sum.pods = append(sum.pods, rs.pods...)
	}
	return sum
}

// syncReplicaSets is the ReplicaSet controller. It deletes first the pods that serve least.
func (c *controller) syncReplicaSets(ctx context.Context) bool {
	for _, rs := range c.replicaSets() {
		switch {
		case rs.have < rs.want:
			c.createPod(ctx, rs.ReplicaSet, fmt.Sprint(rs.Name, "-", c.api.version), map[string]string{}, &rs.Spec.Template)
		case rs.have > rs.want:
			pods := active(rs.pods)
			unready := slices.IndexFunc(pods, func(pod *corev1.Pod) bool { return !story.Ready(pod) })
			c.deletePod(pods[max(0, unready)])
		default:
			continue
		}
		return true
	}
	return false
}

// turnTo makes the template's ReplicaSet the latest, and reports whether that took a write.
// Both controllers take two spellings of a template as one.
func (c *controller) turnTo(owner client.Object, template *corev1.PodTemplateSpec, sets []replicaSet) bool {
	at, latest := indexOfTemplate(sets, template), 0
	if len(sets) > 0 {
		latest = c.number(sets[len(sets)-1].ReplicaSet)
		if at == len(sets)-1 {
			return c.copyAnnotations(owner, sets[at])
		}
	}
	var next *appsv1.ReplicaSet
	if at >= 0 {
		next = sets[at].DeepCopy()
	} else {
		hash := hashOf(spelling(template))
		next = &appsv1.ReplicaSet{
			ObjectMeta: c.child(owner, owner.GetName()+"-"+hash, map[string]string{c.keys().hash: hash}),
			Spec:       appsv1.ReplicaSetSpec{Replicas: new(int32(0)), Template: *template.DeepCopy()},
		}
		next.Spec.Template.Labels[c.keys().hash] = hash
		next.Spec.Selector = &metav1.LabelSelector{MatchLabels: maps.Clone(next.Labels)}
	}
	metav1.SetMetaDataAnnotation(&next.ObjectMeta, c.keys().revision, strconv.Itoa(latest+1))
	c.api.put(next)
	return true
}

// copyAnnotations gives the latest ReplicaSet those of its owner, and removes none. It reports whether it wrote.
func (c *controller) copyAnnotations(owner client.Object, rs replicaSet) bool {
	all := maps.Clone(rs.Annotations)
	maps.Copy(all, owner.GetAnnotations())
	all[c.keys().revision] = rs.Annotations[c.keys().revision]
	if maps.Equal(all, rs.Annotations) {
		return false
	}
	next := *rs.ReplicaSet
	next.Annotations = all
	c.api.put(&next)
	return true
}

func indexOfTemplate(sets []replicaSet, template *corev1.PodTemplateSpec) int {
	return slices.IndexFunc(sets, func(rs replicaSet) bool { return meaning(&rs.Spec.Template) == meaning(template) })
}

// scale reports whether it changed the ReplicaSet. If admission kept it from growing, it sets c.heldBack.
func (c *controller) scale(ctx context.Context, rs replicaSet, replicas int32) bool {
	replicas = max(0, replicas)
	if replicas == rs.want {
		return false
	}
	return c.resize(ctx, rs, replicas)
}

// resize also notes on the ReplicaSet for how many replicas of its owner it was sized.
func (c *controller) resize(ctx context.Context, rs replicaSet, replicas int32) bool {
	next := *rs.ReplicaSet
	next.Annotations, next.Spec.Replicas = maps.Clone(rs.Annotations), new(replicas)
	next.Annotations[c.keys().desired] = c.desired()
	if !c.api.admitReplicaSet(ctx, rs.ReplicaSet, &next) {
		c.heldBack = true
		c.after(time.Second, func() { c.hasWork = true })
		return false
	}
	c.heldBack = *next.Spec.Replicas != replicas
	if *next.Spec.Replicas == rs.want && maps.Equal(next.Annotations, rs.Annotations) {
		return false
	}
	c.api.put(&next)
	return true
}

func (c *controller) desired() string {
	fields, _ := story.FieldsOf(c.workload())
	return strconv.Itoa(int(*fields.Replicas))
}

// budget is how far a rolling update may go above and below the wanted replicas.
type budget struct{ replicas, surge, unavailable int32 }

func newBudget(replicas int32, maxSurge, maxUnavailable *intstr.IntOrString) budget {
	scaled := func(value *intstr.IntOrString, roundUp bool) int32 {
		count, _ := intstr.GetScaledValueFromIntOrPercent(value, int(replicas), roundUp)
		return int32(count) //nolint:gosec // It is at most the replicas.
	}
	b := budget{replicas, scaled(maxSurge, true), scaled(maxUnavailable, false)}
	if b.surge == 0 && b.unavailable == 0 {
		b.unavailable = 1
	}
	return b
}

// grow brings a ReplicaSet up to its target as far as the surge allows, or down to it.
func (c *controller) grow(ctx context.Context, rs replicaSet, target int32, all []replicaSet, b budget) bool {
	room := max(0, b.replicas+b.surge-total(all).want)
	return c.scale(ctx, rs, min(target, rs.want+room))
}

// shrink brings a ReplicaSet down to its target as far as the other pods allow. Its unready pods go first.
func (c *controller) shrink(ctx context.Context, rs replicaSet, target int32, all []replicaSet, b budget) bool {
	if rs.want <= target {
		return false
	}
	var available int32
	for _, other := range all {
		available += min(other.ready, other.want)
	}
	newest, least := all[len(all)-1], b.replicas-b.unavailable
	spare := total(all).want - least - max(0, newest.want-newest.ready)
	unready := max(0, rs.want-rs.ready)
	return spare > 0 && c.scale(ctx, rs, max(target, rs.want-max(min(unready, spare), available-least)))
}

func withPods(sets []replicaSet) []replicaSet {
	return slices.DeleteFunc(slices.Clone(sets), func(rs replicaSet) bool { return rs.want == 0 })
}

// scaleOnly follows a change of replicas, if at most one ReplicaSet has pods. With none, the newest gets them.
func (c *controller) scaleOnly(ctx context.Context, sets []replicaSet, replicas int32) bool {
	switch running := withPods(sets); {
	case len(running) == 1:
		return c.scale(ctx, running[0], replicas)
	case len(running) == 0 && len(sets) > 0:
		return c.scale(ctx, sets[len(sets)-1], replicas)
	}
	return false
}
