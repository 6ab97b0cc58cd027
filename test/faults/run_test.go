package faults

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/internal/promises"
	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
)

// timing has a short deploy timeout, so that every wait of a story soon ends.
var timing = promises.Timing{Lag: 30 * time.Second, DeployTimeout: 15 * time.Second}

// run is one seed's stories, each in a namespace of its own.
type run struct {
	t       *testing.T
	players []*player
	// played counts the operations so far, of total.
	played atomic.Int64
	total  int
}

func newRun(t *testing.T, drawn []story.Story) *run {
	t.Helper()
	r, w := &run{t: t}, startWitness(t)
	shared := map[string]*sharedTask{}
	for _, s := range drawn {
		p := &player{
			Space: world.Space(t), Story: withLoad(s), witness: w,
			previous: map[string]*corev1.PodTemplateSpec{}, jobPods: map[types.UID]bool{},
		}
		p.define(shared)
		p.addWebhooks()
		p.checker = promises.New(p.Cast, time.Now, timing)
		w.players.Store(p.Name, p)
		r.players, r.total = append(r.players, p), r.total+len(p.Ops)
	}
	for _, task := range shared {
		h.Check(t, world.Client.Create(t.Context(), task.ClusterTask))
		t.Cleanup(func() { h.Check(t, world.Client.Delete(context.WithoutCancel(t.Context()), task.ClusterTask)) })
	}
	r.players[0].AwaitAdmission()
	return r
}

// withLoad ends a story with an autoscaler's trip through zero, and an eviction, for whatever is held by then.
func withLoad(s story.Story) story.Story {
	for _, op := range []story.Op{{Verb: story.Scale}, {Verb: story.Scale, N: 3}, {Verb: story.EvictPod}} {
		for _, w := range s.Workloads {
			op.Target, op.Steps = w.Name, story.UntilIdle
			s.Ops = append(s.Ops, op)
		}
	}
	return s
}

// sharedTask is a ClusterTask of several stories. They all have it under one name, so the first one defines it.
type sharedTask struct {
	*v1alpha1.ClusterTask
	story.Task
}

func (p *player) define(shared map[string]*sharedTask) {
	for i, task := range p.Tasks {
		if first := shared[task.Name]; first != nil {
			p.Tasks[i] = first.Task
		}
		p.Puppets.On(p.Name, task.Name, p.answer)
	}
	timeout := &metav1.Duration{Duration: timing.DeployTimeout}
	for _, definition := range p.Definitions(p.Name, "puppet", p.Puppets.URL()) {
		switch d := definition.(type) {
		case *v1alpha1.ClusterTask:
			if shared[d.Name] == nil {
				task, _ := p.Cast.Task(d.Name)
				shared[d.Name], d.Spec.Timeout = &sharedTask{d, task}, timeout
				d.Spec.Attach.NamespaceSelector.MatchLabels = map[string]string{d.Name: "true"}
			}
			p.Kubectl("label", "namespace", p.Name, d.Name+"=true")
			continue
		case *v1alpha1.Task:
			d.Spec.Timeout, d.Spec.RetryDelay = timeout, &metav1.Duration{}
		}
		h.Check(p.T, p.Client.Create(p.T.Context(), definition))
	}
}

// reached returns once this share of the operations has been played.
func (r *run) reached(share float64) {
	for tick := time.Tick(50 * time.Millisecond); float64(r.played.Load()) < share*float64(r.total); {
		<-tick
	}
}

func (r *run) drive() {
	var drivers sync.WaitGroup
	for _, p := range r.players {
		drivers.Go(func() {
			for _, op := range p.Ops {
				p.play(op)
				r.played.Add(1)
			}
		})
	}
	drivers.Wait()
}
