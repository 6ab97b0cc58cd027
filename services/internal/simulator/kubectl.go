package simulator

import (
	"context"
	"fmt"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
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
	c.addJob(op.N)
}

// addJob makes the Job that comes with a new image, in a chart that has one. Earlier Jobs stay.
func (c *controller) addJob(tag int) {
	if !strings.Contains(c.manifest.Annotations["pre"], story.AwaitJob) {
		return
	}
	job, outcome := story.Job(namespace, fmt.Sprint("job-", c.api.version), tag), c.cast.Outcome(story.AwaitJob, tag, 1)
	ended := batchv1.JobCondition{Type: batchv1.JobFailed, Status: corev1.ConditionTrue}
	if outcome.Passes {
		ended.Type = batchv1.JobComplete
	}
	// It is late at times, so that only an earlier release's Job is there when the apply settles.
	c.after(time.Duration(tag%3)*4*time.Second, func() {
		c.api.put(job)
		c.after(outcome.Takes, func() {
			next := clone(job)
			next.Status.Conditions = []batchv1.JobCondition{ended}
			c.api.put(next)
		})
	})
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
	} else if op.Verb == story.Apply && imageOf(old) != imageOf(next) {
		c.addJob(op.N)
	}
}

func imageOf(w client.Object) string {
	fields, _ := story.FieldsOf(w)
	return fields.Template.Spec.Containers[0].Image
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
