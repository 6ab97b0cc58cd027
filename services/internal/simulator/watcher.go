package simulator

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/record"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release/fair"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/watcher/admission"
	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/engine"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// retryAfter stands in for the queue's backoff.
const retryAfter = 200 * time.Millisecond

var errKilled = errors.New("the watcher was killed")

// watcher is the process around the real engine. Everything but the world is lost when it restarts.
type watcher struct {
	*world
	engine *engine.Engine
	// These are its admission.
	workloads admission.Workloads
	preparer  admission.Preparer
	pods      admission.Pods
	revisions admission.Revisions

	cached objects
	// news are the changes that the cache has yet to show, by kind.
	news    map[string][]change
	lagging struct {
		kind  string
		until int
	}
	queue []workload.Key
	// wakes are the times at which keys are next queued.
	wakes map[workload.Key]time.Time
	// writesLeft, if above zero, counts down to a crash.
	writesLeft int
	killed     bool
}

type change struct {
	name string
	// now is nil for an object that is gone.
	now client.Object
}

// source is a cache that watches every kind.
type source struct{ objects }

func (source) Watches(*workload.Kind) bool                         { return true }
func (source) StartWatching(context.Context, *workload.Kind) error { return nil }
func (source) Follow(context.Context, string) error                { return nil }

func (w *watcher) up() bool { return w.engine != nil }

func (w *watcher) start() {
	if w.up() {
		return
	}
	*w = watcher{world: w.world, cached: objects{}, news: map[string][]change{}, wakes: map[workload.Key]time.Time{}}
	inventory := func() *cache.Inventory {
		var noDialect *keptn.Adapter
		return cache.NewInventory(cache.Readers{Source: source{w.cached}, Live: w.api.objects},
			cache.PlanSettings{Dialect: noDialect, DefaultMode: v1alpha1.Blocking})
	}
	limit := func(d time.Duration) metav1.Duration { return metav1.Duration{Duration: d} }
	w.engine = &engine.Engine{IsDialect: keptn.Owns, Store: &store.Store{
		Settings: lifecycle.Settings{Cluster: "default", LockTimeout: time.Hour, Limits: v1alpha1.Limits{
			MissingTask: limit(10 * time.Minute), Queue: limit(10 * time.Minute), Grace: limit(time.Minute),
			Deploy: limit(w.checker.DeployTimeout), Pause: limit(7 * 24 * time.Hour),
		}},
		Inventory: inventory(), Cluster: cluster{w}, Stream: stream{w}, Clock: w.world,
		Recorder: &record.FakeRecorder{}, Decided: func(event.Event) {}, Enqueue: w.enqueue,
		// No story has enough tasks to fill a line of the real width.
		Lines: fair.NewLines(1),
	}}
	// Admission may be served by a replica that is not the leader, and so does not know the leader's last writes.
	replica := inventory()
	w.workloads = admission.Workloads{Inventory: replica, Clock: w.world}
	w.preparer = admission.Preparer{Inventory: replica, Cluster: cluster{w}, Clock: w.world}
	w.pods, w.revisions = admission.NewPods(replica), admission.NewRevisions(replica)
	for _, kind := range slices.Sorted(maps.Keys(w.api.objects)) {
		for _, obj := range w.api.objects[kind] {
			w.show(context.Background(), kind, change{obj.GetName(), obj}, true)
		}
	}
	w.engine.EnqueueAll(context.Background(), "")
	w.checker.AdmissionDown(false)
	for _, c := range w.controllers {
		// It tries again what was refused.
		c.hasWork = true
	}
}

func (w *watcher) stop() {
	w.engine = nil
	w.checker.AdmissionDown(true)
}

func (w *watcher) hear(kind, name string, now client.Object) {
	if w.up() {
		w.news[kind] = append(w.news[kind], change{name, now})
	}
}

// show puts a change into the cache, and tells the engine.
func (w *watcher) show(ctx context.Context, kind string, c change, initial bool) {
	switch c.now.(type) {
	case *corev1.Pod, *appsv1.ReplicaSet, *appsv1.ControllerRevision:
		c.now = clone(c.now)
		cache.Slim(c.now)
	}
	old := w.cached.replace(kind, c.name, c.now)
	w.engine.Notify(ctx, cache.Change{Old: old, New: c.now, Initial: initial})
}

func (w *watcher) enqueue(key workload.Key) {
	if !slices.Contains(w.queue, key) {
		w.queue = append(w.queue, key)
	}
}

// moves returns what the watcher could do next. The cache of each kind moves on by itself, as informers do.
func (w *watcher) moves(ctx context.Context) []func() {
	if !w.up() {
		return nil
	}
	var moves []func()
	for _, kind := range slices.Sorted(maps.Keys(w.news)) {
		if kind != w.lagging.kind || w.taken >= w.lagging.until {
			moves = append(moves, func() { w.catchUp(ctx, kind) })
		}
	}
	if len(w.queue) > 0 {
		moves = append(moves, func() { w.reconcile(ctx) })
	}
	if m := w.nats.nextFor(watchers); m != nil {
		moves = append(moves, func() { w.receive(m) })
	}
	return moves
}

// stopLagging lets a cache catch up when nothing else has work, and reports whether it was behind.
func (w *watcher) stopLagging() bool {
	behind := w.up() && len(w.news[w.lagging.kind]) > 0
	if behind {
		w.lagging.until = 0
	}
	return behind
}

func (w *watcher) catchUp(ctx context.Context, kind string) {
	count := 1 + w.dice.IntN(len(w.news[kind]))
	for _, c := range w.news[kind][:count] {
		w.show(ctx, kind, c, false)
	}
	w.news[kind] = w.news[kind][count:]
	if len(w.news[kind]) == 0 {
		delete(w.news, kind)
	}
}

func (w *watcher) receive(m *message) {
	ack := w.nats.deliver(m)
	if err := w.engine.ReceiveEvent(m.Event, m.sequence, ack); err != nil {
		w.violate("3: a runner's report is refused", err)
	}
}

func (w *watcher) reconcile(ctx context.Context) {
	at := w.dice.IntN(len(w.queue))
	key := w.queue[at]
	w.queue = slices.Delete(w.queue, at, at+1)
	wake, err := w.engine.Reconcile(ctx, key)
	if w.killed {
		w.stop()
		w.start()
		return
	}
	if !wake.IsZero() {
		w.wakeAt(key, wake)
	}
	switch {
	case err == nil:
	case store.CacheWasBehind(err) || errors.Is(err, errNoAnswer):
		w.wakeAt(key, w.now.Add(retryAfter))
	default:
		w.violate("4: a reconcile fails for no cause in the cluster", err)
	}
}

// wakeAt keeps only the earliest time for a key, as the real queue does.
func (w *watcher) wakeAt(key workload.Key, at time.Time) {
	if planned, found := w.wakes[key]; found && !planned.After(at) {
		return
	}
	w.wakes[key] = at
	w.after(at.Sub(w.now), func() {
		if w.up() && w.wakes[key].Equal(at) {
			delete(w.wakes, key)
			w.enqueue(key)
		}
	})
}

// write makes one write of the watcher's, unless it has been killed. It may be killed before it hears the answer.
func (w *watcher) write(do func() error) error {
	if w.killed {
		return errKilled
	}
	err := do()
	w.writesLeft--
	if w.writesLeft == 0 {
		w.logf("the watcher is killed")
		w.killed = true
		return errKilled
	}
	return err
}
