// Package simulator plays stories against the real watcher: its admission, its cache, its reconcilers and the rules.
// Around them it models the API server, the controllers, the kubelet, NATS and the runners, on one thread and one
// simulated clock. So a story has the same outcome every time.
package simulator

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"sort"
	"time"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/internal/promises"
	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/events/replay"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
)

const (
	namespace = "shop"
	// stepTakes keeps the steps in order on the clock.
	stepTakes = time.Millisecond
	// lag is how long the watcher may take to see a change: a cache that lags, or a write that is deferred.
	lag = 2 * time.Second
	// quietAfter is longer than any delay of the watcher's own, and than the redelivery of a message.
	quietAfter = 15 * time.Second
	// maxSteps is far above what a story needs. It turns a loop into a violation.
	maxSteps = 20_000
)

// Result is what came of a story.
type Result struct {
	// Violation is the first broken promise, or nil.
	Violation *promises.Violation
	// Events are all that was published, in order.
	Events []event.Event
	// Compared counts how often `bookend plan` was compared with what happened.
	Compared int
}

// Play plays a story until its first violation. A log, which may be nil, gets the operations and the events.
func Play(ctx context.Context, s story.Story, log io.Writer) Result {
	w := newWorld(s.Cast, log)
	for _, op := range s.Ops {
		w.playThrough(ctx, op)
		if w.failed() {
			break
		}
	}
	// Every deadline passes within this time, however they follow each other.
	w.runFor(ctx, 90*24*time.Hour)
	if !w.failed() {
		w.checker.Finished()
	}
	w.verifyReplay()
	result := Result{Events: w.nats.everything, Compared: w.compared}
	if w.failed() {
		result.Violation = &w.checker.Violations[0]
	}
	return result
}

// world is everything in one story.
type world struct {
	cast    story.Cast
	checker *promises.Checker
	log     io.Writer
	dice    *rand.Rand

	now    time.Time
	timers []timer
	taken  int
	// idle is set while nothing has had work since the last write.
	idle bool

	forecasts []forecast
	compared  int

	api         *apiServer
	controllers []*controller
	nats        *natsServer
	runner      *runner
	watcher     *watcher
}

type timer struct {
	at   time.Time
	fire func()
}

// Now and Since make the world the watcher's clock.
func (w *world) Now() time.Time                  { return w.now }
func (w *world) Since(t time.Time) time.Duration { return w.now.Sub(t) }

func newWorld(cast story.Cast, log io.Writer) *world {
	w := &world{cast: cast, log: log, dice: story.Dice(cast.Seed, 1), now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	w.checker = promises.New(cast, w.Now, promises.Timing{Lag: lag, DeployTimeout: time.Hour, KnowsAdmission: true})
	w.api = &apiServer{world: w, objects: objects{}}
	w.nats = &natsServer{world: w, epoch: 1}
	w.runner = &runner{world: w, runs: map[string]*run{}, containers: map[string]corev1.Container{}}
	labels := map[string]string{v1alpha1.EnabledLabel: "true", corev1.LabelMetadataName: namespace}
	w.api.put(&corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace, Labels: labels}})
	w.api.put(&registrationv1.MutatingWebhookConfiguration{ObjectMeta: metav1.ObjectMeta{Name: webhooks.ConfigName}})
	for _, definition := range cast.Definitions(namespace, "task") {
		w.api.put(definition)
	}
	for _, manifest := range cast.Workloads {
		w.controllers = append(w.controllers, &controller{world: w, manifest: manifest})
	}
	w.watcher = &watcher{world: w}
	w.watcher.start()
	w.now = w.now.Add(time.Minute)
	return w
}

func (w *world) failed() bool { return len(w.checker.Violations) > 0 }

func (w *world) violate(rule string, detail error) {
	w.checker.Violations = append(w.checker.Violations, promises.Violation{Rule: rule, Detail: detail.Error()})
}

func (w *world) logf(format string, args ...any) {
	if w.log != nil {
		fmt.Fprintf(w.log, "%s %s\n", w.now.Format("02 15:04:05.000"), fmt.Sprintf(format, args...))
	}
}

// after has fire called once this much time has passed.
func (w *world) after(d time.Duration, fire func()) {
	t := timer{at: w.now.Add(d), fire: fire}
	at := sort.Search(len(w.timers), func(i int) bool { return w.timers[i].at.After(t.at) })
	w.timers = slices.Insert(w.timers, at, t)
}

// step has one part of the world, drawn from those that have work, do one thing. It reports whether any had work.
func (w *world) step(ctx context.Context) bool {
	for len(w.timers) > 0 && !w.timers[0].at.After(w.now) {
		due := w.timers[0]
		w.timers = w.timers[1:]
		due.fire()
	}
	moves := slices.Concat(w.watcher.moves(ctx), w.runner.moves())
	for _, c := range w.controllers {
		if c.hasWork {
			moves = append(moves, func() { c.sync(ctx) })
		}
	}
	w.idle = len(moves) == 0 && !w.watcher.stopLagging()
	if len(moves) == 0 {
		return !w.idle
	}
	moves[w.dice.IntN(len(moves))]()
	w.now = w.now.Add(stepTakes)
	w.taken++
	if w.taken == maxSteps {
		w.violate("4: the cluster never comes to rest", errors.New("something is written in a loop"))
	}
	return true
}

func (w *world) steps(ctx context.Context, limit int) {
	for taken := 0; taken < limit && !w.failed() && w.step(ctx); {
		taken++
	}
}

// runFor lets time pass, from one timer to the next.
func (w *world) runFor(ctx context.Context, d time.Duration) {
	end := w.now.Add(d)
	for w.steps(ctx, story.UntilIdle); !w.failed() && w.now.Before(end); w.steps(ctx, story.UntilIdle) {
		next := end
		if len(w.timers) > 0 && w.timers[0].at.Before(end) {
			next = w.timers[0].at
		}
		if whole := w.watcher.up() && !w.nats.down; whole && next.Sub(w.now) > quietAfter {
			w.now = w.now.Add(quietAfter)
			w.checker.Quiet()
		}
		if next.After(w.now) {
			w.now = next
		}
	}
}

// verifyReplay is the second half of promise 7: the events are enough to decide the same again.
func (w *world) verifyReplay() {
	var v replay.Verifier
	for _, e := range w.nats.everything {
		// A runner's second result, in a new stream, is not the one that the watcher took.
		if e.Data.GetSequence() == 0 {
			continue
		}
		if err := v.Add(e); err != nil {
			w.violate("7: the events do not replay", err)
			return
		}
	}
}
