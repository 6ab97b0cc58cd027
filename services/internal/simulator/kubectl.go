package simulator

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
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
		if next := clone(old); story.SteerRollout(next, op.Text) {
			c.api.put(next)
		}
	default:
		c.edit(ctx, old, op)
	}
}

func (c *controller) create(ctx context.Context, op story.Op) {
	w := c.manifest.Create(namespace, op)
	c.forecast(ctx, w)
	if err := c.api.writeWorkload(ctx, nil, w, "kubectl"); err != nil {
		c.logf("refused: %v", err)
		return
	}
	c.progress.state = rolloutState{}
	c.setOwner(controlledBy(w))
}

func (c *controller) edit(ctx context.Context, old client.Object, op story.Op) {
	next := clone(old)
	c.manifest.Edit(next, op, c.now, c.previousTemplate)
	if op.Verb == story.Apply || op.Verb == story.Restart || op.Verb == story.Respell {
		c.forecast(ctx, next)
	}
	// The scale subresource has no webhook, and the one for annotations fails open.
	failsClosed := c.api.matches(chartWebhooks()["workloads"], request{old: old, next: next})
	if op.Verb == story.Scale || op.Verb == story.Garble && !failsClosed {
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
