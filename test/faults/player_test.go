package faults

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/promises"
	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// player does to one namespace what a story says.
type player struct {
	*h.Space
	story.Story
	witness *witness
	// previous has the template that each workload had before its last one.
	previous map[string]*corev1.PodTemplateSpec

	// Only the witness touches these.
	checker *promises.Checker
	jobPods map[types.UID]bool
	changed time.Time
}

// shortened turns a story's time into real time. A task stays below the runners' ack wait.
func shortened(d time.Duration) time.Duration { return min(d/20, 1500*time.Millisecond) }

func (p *player) play(op story.Op) {
	ctx := p.T.Context()
	if op.Verb == story.UnholdAll || op.Verb == story.Resume {
		// They would reach every other story too.
		return
	}
	p.witness.inTurn(ctx, func() { p.checker.Playing(op) })
	// As a deployment tool would, it tries again until the cluster has taken the operation or refused it.
	err := lab.AwaitEvery(ctx, op.String(), 500*time.Millisecond, lab.Patience, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
		defer cancel()
		err := retry.RetryOnConflict(retry.DefaultBackoff, func() error { return p.try(ctx, op) })
		if apierrors.IsNotFound(err) || err != nil && strings.Contains(err.Error(), "denied the request") {
			return nil
		}
		return err
	})
	if err != nil {
		p.T.Error(err)
	}
	// The next operation comes in the middle of this one's work, or after most of it.
	pace := time.Duration(min(op.Steps, 60)) * 5 * time.Millisecond
	if op.Verb == story.Wait {
		pace = shortened(time.Duration(op.N) * time.Second)
	}
	<-time.After(pace)
}

// try passes over the faults of a story: the run injects its own.
func (p *player) try(ctx context.Context, op story.Op) error {
	manifest, isWorkload := p.Workload(op.Target)
	switch {
	case op.Verb == story.Act || op.Verb == story.ApproveAll:
		return p.act(ctx, op)
	case !isWorkload:
		return nil
	case op.Verb == story.EvictPod || op.Verb == story.CrashPod:
		return p.disturbPod(ctx, op)
	}
	obj, _ := reflect.New(reflect.TypeOf(manifest.Manifest(p.Name, 1)).Elem()).Interface().(client.Object)
	switch err := p.Client.Get(ctx, client.ObjectKey{Namespace: p.Name, Name: op.Target}, obj); {
	case apierrors.IsNotFound(err) && op.Verb == story.Apply:
		return p.Client.Create(ctx, manifest.Create(p.Name, op))
	case err != nil:
		return err
	case obj.GetDeletionTimestamp() != nil:
		return errors.New("it is being deleted")
	}
	return p.change(ctx, manifest, obj, op)
}

func (p *player) change(ctx context.Context, manifest story.Workload, obj client.Object, op story.Op) error {
	fields, _ := story.FieldsOf(obj)
	switch op.Verb {
	case story.Delete:
		policy := strings.ToUpper(op.Text[:1]) + op.Text[1:]
		return p.Client.Delete(ctx, obj, client.PropagationPolicy(policy))
	case story.Scale:
		// This is the write that an autoscaler makes. A DaemonSet has no such subresource.
		size := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec":{"replicas":%d}}`, op.N))
		return p.Client.SubResource("scale").Patch(ctx, obj, size, client.WithSubResourceBody(&autoscalingv1.Scale{}))
	}
	was, before := obj.DeepCopyObject().(client.Object), fields.Template.DeepCopy()
	change := client.MergeFromWithOptions(was, client.MergeFromWithOptimisticLock{})
	if op.Verb == story.Steer {
		story.SteerRollout(obj, op.Text)
		return p.Client.Status().Patch(ctx, obj, change)
	}
	manifest.Edit(obj, op, time.Now(), func() *corev1.PodTemplateSpec { return p.previous[op.Target].DeepCopy() })
	isNew := !reflect.DeepEqual(before, fields.Template)
	err := p.Client.Patch(ctx, obj, change)
	if err == nil && isNew {
		p.previous[op.Target] = before
	}
	return err
}

func (p *player) act(ctx context.Context, op story.Op) error {
	var list v1alpha1.ReleaseList
	errs := []error{p.Client.List(ctx, &list, client.InNamespace(p.Name))}
	for _, rel := range list.Items {
		action, meant := op.Action, rel.Spec.Workload.Name == op.Target
		for _, task := range rel.Status.Tasks {
			if op.Verb == story.ApproveAll && task.State == v1alpha1.TaskAwaiting {
				action, meant = v1alpha1.Action{Type: v1alpha1.ActionApprove, Task: task.Name}, true
			}
		}
		if op.Next {
			action.NextUntil = &metav1.Time{Time: time.Now().Add(time.Hour)}
		}
		action.Steps = stepsFor(&rel.Status, action)
		if meant && rel.Status.Ended == "" {
			change := client.MergeFrom(rel.DeepCopy())
			rel.Spec.Actions = append(rel.Spec.Actions, action)
			errs = append(errs, p.Client.Patch(ctx, &rel, change))
		}
	}
	return errors.Join(errs...)
}

func (p *player) disturbPod(ctx context.Context, op story.Op) error {
	var list corev1.PodList
	err := p.Client.List(ctx, &list, client.InNamespace(p.Name), client.MatchingLabels{story.NameLabel: op.Target})
	if len(list.Items) == 0 {
		return err
	}
	pod := &list.Items[op.N%len(list.Items)]
	if op.Verb == story.EvictPod {
		return p.Client.SubResource("eviction").Create(ctx, pod, &policyv1.Eviction{})
	}
	if len(pod.Spec.SchedulingGates) > 0 || pod.Status.Phase != corev1.PodRunning {
		return nil
	}
	for _, ready := range []string{"False", "True"} {
		change := fmt.Appendf(nil, `{"metadata":{"uid":%q},"status":{"conditions":[{"type":"Ready","status":%q}]}}`,
			pod.UID, ready)
		// A pod must not stay unready for good, so this does not give up with the operation.
		err = lab.Await(p.T.Context(), "the pod's status", func(ctx context.Context) error {
			err := p.Client.Status().Patch(ctx, pod, client.RawPatch(types.StrategicMergePatchType, change))
			if apierrors.IsNotFound(err) || apierrors.IsInvalid(err) || apierrors.IsConflict(err) {
				return nil
			}
			return err
		})
		<-time.After(shortened(10 * time.Second))
	}
	return err
}

// stepsFor does as a person with kubectl does: it copies the status's steps, or for an unhold lists every task.
func stepsFor(s *v1alpha1.ReleaseStatus, action v1alpha1.Action) []string {
	if action.Type != v1alpha1.ActionUnhold {
		return s.Steps
	}
	steps := append(slices.Clone(s.Steps), "app/"+s.App)
	for _, t := range s.Tasks {
		step := string(t.Phase) + "/" + t.Name
		steps = append(steps, step, fmt.Sprint(step, "@", s.Retries+1))
	}
	return steps
}
