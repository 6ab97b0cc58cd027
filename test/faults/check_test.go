package faults

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// The violations.
const (
	ranEarly     = "a pod ran before its blocking tasks passed"
	ranTwice     = "an attempt ran twice"
	stuck        = "a release is stuck"
	missingEvent = "a sequence number is missing"
)

// check returns the violations, once the releases have settled or nothing has changed for this long.
func (r *run) check(quiet time.Duration) []string {
	unsettled := r.unsettled()
	for tick := time.Tick(time.Second); len(unsettled) > 0 && r.witness.quietFor() < quiet; unsettled = r.unsettled() {
		<-tick
	}
	return slices.Concat(unsettled, r.earlyPods(), r.repeatedAttempts(), r.gaps())
}

func (r *run) unsettled() []string {
	var list v1alpha1.ReleaseList
	r.List(&list)
	var found []string
	for _, w := range r.last {
		at := slices.IndexFunc(list.Items, func(rel v1alpha1.Release) bool {
			return rel.Spec.Workload.Name == w.Name && rel.Status.Ended == ""
		})
		if at < 0 || list.Items[at].Spec.Template.Images[0].Image != lab.Busybox(w.Tag) {
			found = append(found, fmt.Sprintf("%s: the last template of %s has none", stuck, w.Name))
			continue
		}
		s := &list.Items[at].Status
		busy := slices.ContainsFunc(s.Tasks, func(t v1alpha1.TaskStatus) bool { return t.State.Active() })
		if !s.State.Finished() || busy || len(s.Inherited) > 0 {
			found = append(found, fmt.Sprintf("%s: %s is %s: %s", stuck, list.Items[at].Name, s.State, s.Message))
		}
		if s.State == v1alpha1.StateSucceeded && len(r.Pods(w, w.Tag).Ready()) != cmp.Or(w.Replicas, 1) {
			found = append(found, fmt.Sprintf("%s: %s succeeded, but its pods are not all ready", stuck, list.Items[at].Name))
		}
	}
	for _, rel := range list.Items {
		if len(rel.Status.Outbox) > 0 || rel.Status.Ended != "" && !rel.Status.State.Finished() {
			found = append(found, fmt.Sprintf("%s: %s is %s with %d events to publish",
				stuck, rel.Name, rel.Status.State, rel.Status.Unpublished(0)))
		}
	}
	return found
}

func (r *run) earlyPods() []string {
	r.witness.mu.Lock()
	defer r.witness.mu.Unlock()
	var found []string
	for _, seen := range r.witness.freed {
		w := r.last[slices.IndexFunc(r.last, func(w h.Workload) bool { return w.Name == seen.workload })]
		for task := range strings.SplitSeq(w.Annotations["pre"], ", ") {
			if at, passed := r.witness.passed[task+seen.workload+seen.image]; !passed || at.After(seen.at) {
				found = append(found, fmt.Sprintf("%s: %s of %s, before %s", ranEarly, seen.pod, seen.image, task))
			}
		}
	}
	if len(r.witness.freed) < len(r.last) {
		r.T.Errorf("only %d pods ran, which proves nothing", len(r.witness.freed))
	}
	return found
}

func (r *run) repeatedAttempts() []string {
	executions := map[string]int{}
	for _, call := range r.Puppets.Calls(r.Name, "") {
		executions[fmt.Sprintf("attempt %d of %s in %s", call.Attempt, call.Task, call.Release)]++
	}
	for _, e := range r.Events().Results() {
		executions["the result of "+e.Subject.RunID()]++
	}
	r.witness.mu.Lock()
	defer r.witness.mu.Unlock()
	for job, pods := range r.witness.jobPods {
		executions["the pod of Job "+job] = len(pods)
	}
	var found []string
	for what, count := range executions {
		if count > 1 {
			found = append(found, fmt.Sprintf("%s: %s, %d times", ranTwice, what, count))
		}
	}
	return found
}

func (r *run) gaps() []string {
	var list v1alpha1.ReleaseList
	r.List(&list)
	var found []string
	all := r.Events()
	for _, w := range r.last {
		var decided, published int64
		for _, rel := range list.Items {
			if rel.Spec.Workload.Name == w.Name {
				decided = max(decided, rel.Status.Sequence)
			}
		}
		events := all.Of(w)
		for _, e := range events {
			published = max(published, int64(e.Data.GetSequence()))
		}
		if err := errors.Join(events.Gap(), h.Differ("the last sequence of "+w.Name, published, decided)); err != nil {
			found = append(found, fmt.Sprintf("%s: %v", missingEvent, err))
		}
	}
	return found
}
