package simulator

import (
	"context"
	"time"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// play does to the workload what a person or a node would.
func (c *controller) play(ctx context.Context, op story.Op) {
	old := c.workload()
	switch {
	case old == nil && op.Verb == story.Apply:
		c.create(ctx, op)
	case old == nil || old.GetDeletionTimestamp() != nil:
	case op.Verb == story.Delete:
		c.deleteWorkload(old, op.Text)
	case op.Verb == story.CrashPod || op.Verb == story.EvictPod:
		c.disturbPod(op)
	case op.Verb == story.Steer:
		c.steer(old, op.Text)
	default:
		c.edit(ctx, old, op)
	}
}

func (c *controller) create(ctx context.Context, op story.Op) {
	w := c.manifest.Manifest(namespace, op.N)
	annotate(w, "version", op.Text)
	if err := c.api.writeWorkload(ctx, nil, w, "kubectl"); err != nil {
		c.logf("refused: %v", err)
		return
	}
	c.progress.state = rolloutState{}
	c.setOwner(controlledBy(w))
}

func annotate(obj client.Object, key, value string) {
	annotations := obj.GetAnnotations()
	if annotations[v1alpha1.Prefix+key] = value; value == "" {
		delete(annotations, v1alpha1.Prefix+key)
	}
}

func (c *controller) edit(ctx context.Context, old client.Object, op story.Op) {
	next := clone(old)
	fields, _ := story.FieldsOf(next)
	switch op.Verb {
	case story.Apply:
		// Applying a manifest states its strategy again, and leaves the restart time alone.
		story.CopyStrategy(next, c.manifest.Manifest(namespace, op.N))
		fields.Template.Spec.Containers[0].Image = story.Image(op.N)
		annotate(next, "version", op.Text)
	case story.Respell:
		story.Respelt(fields.Template)
	case story.Restart:
		fields.Template.Annotations = map[string]string{story.RestartedAt: c.now.Format(time.RFC3339Nano)}
	case story.Undo:
		if previous := c.previousTemplate(); previous != nil {
			*fields.Template = *previous
		}
	case story.Scale:
		if fields.Replicas != nil {
			*fields.Replicas = int32(op.N) //nolint:gosec // It is small.
		}
	case story.Pause:
		if fields.Paused != nil {
			*fields.Paused = !*fields.Paused
		}
	default:
		annotate(next, op.Key, op.Text)
	}
	// The scale subresource has no webhook, and the one for annotations fails open.
	if mustSee, _ := matchWebhooks(old, next, "kubectl"); op.Verb == story.Scale || op.Verb == story.Garble && !mustSee {
		c.api.storeWorkload(old, next)
	} else if err := c.api.writeWorkload(ctx, old, next, "kubectl"); err != nil {
		c.logf("refused: %v", err)
	}
}

// previousTemplate returns that of the revision before the latest, or nil.
func (c *controller) previousTemplate() *corev1.PodTemplateSpec {
	if revisions := c.revisions(); len(revisions) > 1 {
		return templateOf(revisions[len(revisions)-2])
	}
	if sets := c.replicaSets(); len(sets) > 1 {
		template := sets[len(sets)-2].Spec.Template.DeepCopy()
		delete(template.Labels, c.keys().hash)
		return template
	}
	return nil
}

func (c *controller) disturbPod(op story.Op) {
	switch pods := active(c.pods()); {
	case len(pods) == 0:
	case op.Verb == story.EvictPod:
		c.deletePod(pods[op.N%len(pods)])
	default:
		c.crashPod(pods[op.N%len(pods)])
	}
}

func (c *controller) steer(w client.Object, command string) {
	r, isRollout := clone(w).(*rollouts.Rollout)
	if !isRollout {
		return
	}
	switch command {
	case "promote":
		r.Status.PauseConditions = nil
	case "promote-full":
		r.Status.PromoteFull = true
	default:
		r.Status.Abort = command == "abort"
	}
	c.api.put(r)
}
