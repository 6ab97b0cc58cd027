package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/internal/promises"
	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

// atRest is how long nothing must have been written before the end of a story is judged.
const atRest = 2 * time.Second

// check returns the violations, once every story has come to a good end or has had this long to.
func (r *run) check(patience time.Duration) []string {
	var found []string
	until := time.Now().Add(patience)
	for _, p := range r.players {
		final, resting := p.judgeEnd()
		for tick := time.Tick(time.Second); (len(final) > 0 || !resting) && time.Now().Before(until); <-tick {
			final, resting = p.judgeEnd()
		}
		if !resting {
			found = append(found, "4: the cluster never comes to rest in "+p.Name)
		}
		p.witness.inTurn(r.t.Context(), func() { final = slices.Concat(p.checker.Violations, final) })
		for _, v := range final {
			found = append(found, fmt.Sprintf("story %d in %s: %v", p.Seed, p.Name, v))
		}
		if len(final) > 0 {
			r.t.Logf("story %d:\n%s", p.Seed, p.Story)
		}
	}
	return found
}

// judgeEnd returns what would be wrong if the story ended now. The checker does not keep that.
func (p *player) judgeEnd() (violations []promises.Violation, resting bool) {
	events := p.Events()
	p.witness.inTurn(p.T.Context(), func() {
		for _, e := range events {
			p.checker.Published(e)
		}
		sofar := len(p.checker.Violations)
		p.checker.Finished()
		violations, p.checker.Violations = slices.Clone(p.checker.Violations[sofar:]), p.checker.Violations[:sofar]
		resting = time.Since(p.changed) >= atRest
	})
	return violations, resting
}

// verifyReplay has each story's export alone give every decision again. It then deletes the namespaces.
func (r *run) verifyReplay() string {
	var events h.Events
	for _, p := range r.players {
		export := filepath.Join(r.t.TempDir(), "export.jsonl")
		p.Bookend(0, append([]string{"replay", "--export", export}, p.NATSFlags...)...)
		verdict := h.CLI(r.t, 0, "replay", "--verify", "--kubeconfig="+os.DevNull, "--file", export)
		h.Equal(r.t, "some events were not checked: "+verdict, strings.Contains(verdict, "not checked"), false)
		events = append(events, p.Events()...)
	}
	r.catchAlteredResult()
	for _, p := range r.players {
		if p.witness.players.Delete(p.Name); !r.t.Failed() {
			p.Kubectl("delete", "namespace", p.Name, "--wait=false")
		}
	}
	count := func(t subject.Type) int { return len(events.Typed(t)) }
	return fmt.Sprintf("%d operations; %d releases; %d successes; %d failures; %d events",
		r.total, count(subject.ReleaseStarted), count(subject.ReleaseSucceeded), count(subject.ReleaseFailed), len(events))
}

// catchAlteredResult uses the form that has no checksums, so that only the decisions can tell.
func (r *run) catchAlteredResult() {
	for _, p := range r.players {
		events := p.Bookend(0, append([]string{"events", "-o", "json"}, p.NATSFlags...)...)
		taken := regexp.MustCompile(`("report":\{[^{]*"result":\{"outcome":")succeeded`).FindStringSubmatch(events)
		if taken == nil {
			continue
		}
		file := filepath.Join(r.t.TempDir(), "altered.jsonl")
		h.Check(r.t, os.WriteFile(file, []byte(strings.Replace(events, taken[0], taken[1]+"failed", 1)), 0o600))
		out := h.CLI(r.t, 2, "replay", "--verify", "--kubeconfig="+os.DevNull, "--file", file)
		h.Contains(r.t, out, "the record differs from the decisions")
		return
	}
	r.t.Error("no task passed, which proves nothing")
}

// checkCrowd wants every workload's task to have had its turn at the lock, and returns how many passed.
// Only a controller that a fault kept from making the revision in time excuses one.
func (p *player) checkCrowd() (passed int) {
	var releases v1alpha1.ReleaseList
	p.List(&releases)
	h.Equal(p.T, "releases that share the lock", len(releases.Items), story.CrowdSize)
	for _, rel := range releases.Items {
		if rel.Status.Tasks[0].State == v1alpha1.TaskSucceeded {
			passed++
		} else if rel.Status.Reason != "NoRevision" {
			p.T.Errorf("%s did not get through the lock: %s", rel.Name, rel.Status.Message)
		}
	}
	return passed
}
