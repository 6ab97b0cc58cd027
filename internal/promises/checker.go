// Package promises checks Bookend's promises while a story is played. It knows only what a user could see: the
// cluster's objects, the tasks that really ran, and the stream. It shares no code with what it checks.
package promises

import (
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
)

// Violation is a broken promise.
type Violation struct {
	// Rule is the same for every violation of one kind, and starts with the promise's number.
	Rule   string
	Detail string
}

func (v Violation) Error() string { return v.Rule + ": " + v.Detail }

// Timing is what the checker has to know of how a story is played.
type Timing struct {
	// Lag is how long Bookend may take to see a change.
	Lag time.Duration
	// DeployTimeout is the watcher's.
	DeployTimeout time.Duration
	// KnowsAdmission is set if AdmissionDown hears of every outage. Without that, there may be one at any time.
	KnowsAdmission bool
}

// Checker takes one story's observations, in order. It is not safe for concurrent use.
type Checker struct {
	Violations []Violation

	cast story.Cast
	now  func() time.Time
	Timing

	// workloads are those that exist, by name. lives has every one that has existed, by UID.
	workloads map[string]*workload
	lives     map[types.UID]*workload
	// releases has the last state of each Release that has existed, oldest first.
	releases []*release
	runs     []*Run
	looks    []look
	// completeJobs are those of a chart.
	completeJobs []*batchv1.Job
	// sequences has the sequence number up to which each workload's events are published.
	sequences map[string]uint32
	// pods are those that exist, by their workload's name.
	pods map[string]map[types.UID]*corev1.Pod
	// cleared has the versions of each workload's name whose pods may run.
	cleared map[named]bool
	// orphans has the names of workloads that left their pods behind, all ready and of a template that passed.
	orphans map[string]bool
	// scaling has the names of workloads that were scaled since the last time of quiet. They may still lose pods by it.
	scaling map[string]bool

	// definitions are those that the chart's Tasks have had. deploy is the one under way, which began at deployedAt.
	definitions []definition
	deploy      deploy
	deployedAt  time.Time
	// upSince is when the watcher last started.
	upSince time.Time

	admissionDown, suspended bool
}

type named struct {
	workload string
	story.Version
}

// New returns a checker that has seen nothing.
func New(cast story.Cast, now func() time.Time, timing Timing) *Checker {
	return &Checker{
		cast: cast, now: now, Timing: timing, workloads: map[string]*workload{}, lives: map[types.UID]*workload{},
		sequences: map[string]uint32{}, pods: map[string]map[types.UID]*corev1.Pod{}, cleared: map[named]bool{},
		orphans: map[string]bool{}, scaling: map[string]bool{}, definitions: []definition{{tag: 1}},
	}
}

func (c *Checker) violate(rule, format string, args ...any) {
	c.Violations = append(c.Violations, Violation{Rule: rule, Detail: fmt.Sprintf(format, args...)})
}

// Saw takes an object's new state. The caller must not change the object afterwards.
func (c *Checker) Saw(obj client.Object) {
	switch o := obj.(type) {
	case *corev1.Pod:
		c.sawPod(o)
	case *v1alpha1.Release:
		c.sawRelease(o)
	case *batchv1.Job:
		if len(o.Status.Conditions) > 0 && o.Status.Conditions[0].Type == batchv1.JobComplete {
			c.completeJobs = append(c.completeJobs, o)
		}
	default:
		if fields, isWorkload := story.FieldsOf(obj); isWorkload {
			c.sawWorkload(obj, fields)
		}
	}
}

// Gone takes the last state of an object that was deleted.
func (c *Checker) Gone(obj client.Object) {
	switch o := obj.(type) {
	case *corev1.Pod:
		delete(c.pods[o.Labels[story.NameLabel]], o.UID)
		if w := c.workloads[o.Labels[story.NameLabel]]; w != nil {
			c.noteLive(w)
		}
	case *v1alpha1.Release:
		if rel := c.release(o.Name); rel != nil {
			rel.gone = true
		}
	default:
		if w := c.workloads[obj.GetName()]; w != nil && w.GetUID() == obj.GetUID() {
			delete(c.workloads, obj.GetName())
		}
	}
}

// Playing takes an operation, just before it is carried out.
func (c *Checker) Playing(op story.Op) {
	switch op.Verb {
	case story.Scale, story.CrashPod, story.EvictPod, story.Delete, story.Steer:
		if w := c.workloads[op.Target]; w != nil {
			w.protected = false
			c.scaling[op.Target] = c.scaling[op.Target] || op.Verb == story.Scale
			c.orphans[op.Target] = op.Verb == story.Delete && op.Text == "orphan" && c.isWhole(w)
		}
	case story.Deploy:
		c.deployedAt = c.now()
		c.beginDeploy(op)
	case story.Define:
		c.define(op.N)
	case story.UnholdAll:
		c.suspended = true
		for _, w := range c.workloads {
			c.letThrough(w)
		}
	case story.Resume:
		c.suspended = false
	default:
	}
}

// AdmissionDown says whether no watcher answers the API server. A pod that has no task to wait for is
// then let through.
func (c *Checker) AdmissionDown(down bool) { c.admissionDown, c.upSince = down, c.now() }

// Published takes each event as it enters a stream. This is promise 7: no sequence number is left out.
func (c *Checker) Published(e event.Event) {
	uid, sequence := e.Data.GetWorkload().GetUid(), e.Data.GetSequence()
	if sequence > c.sequences[uid]+1 {
		c.violate("7: an event is missing", "%s has sequence %d after %d", e.Subject, sequence, c.sequences[uid])
	}
	c.sequences[uid] = max(c.sequences[uid], sequence)
}
