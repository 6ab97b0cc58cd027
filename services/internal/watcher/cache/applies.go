package cache

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/release/apply"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Applies follows what deploy tools write.
type Applies struct {
	*Objects
	log changeLog
}

// changeLog remembers which workloads and definitions have changed lately, to tell when an apply has settled.
// It goes by the watcher's own clock, because an object's times are in whole seconds of another one.
type changeLog struct {
	mu sync.Mutex
	// since is when the cache got each namespace's objects. Anything may have changed just before.
	since   map[string]time.Time
	changes map[types.UID]loggedChange
	sweptAt time.Time
}

type loggedChange struct {
	apply.Change
	namespace string
	origin    apply.Origin
}

// Note takes a change of a workload, a task's definition or an app. It passes over what controllers,
// autoscalers and Bookend itself write, because that says nothing of a deploy tool.
func (i *Applies) Note(c Change, now time.Time) {
	if c.New == nil || c.Old != nil && !wasApplied(c.Old, c.New) {
		return
	}
	log := &i.log
	log.mu.Lock()
	defer log.mu.Unlock()
	if log.changes == nil {
		log.changes, log.since = map[types.UID]loggedChange{}, map[string]time.Time{}
	}
	if c.Initial {
		log.since[c.New.GetNamespace()] = now
		return
	}
	if now.Sub(log.sweptAt) > decide.ApplyBound {
		log.sweptAt = now
		maps.DeleteFunc(log.changes, func(_ types.UID, old loggedChange) bool { return now.Sub(old.At) > decide.ApplyBound })
	}
	log.changes[c.New.GetUID()] = loggedChange{
		Change:    apply.Change{UID: c.New.GetUID(), At: now, OfWorkload: kinds.Wrap(c.New) != nil},
		namespace: c.New.GetNamespace(), origin: apply.OriginOf(c.New),
	}
}

func wasApplied(old, now client.Object) bool {
	switch w := kinds.Wrap(now); {
	case !maps.Equal(old.GetLabels(), now.GetLabels()):
		return true
	case old.GetGeneration() == now.GetGeneration():
		return false
	case w != nil:
		return !reflect.DeepEqual(kinds.Wrap(old).Template(), w.Template())
	}
	return true
}

// Progress returns what can be seen of the applies that have this origin, in a namespace.
// began stands in for the release's own change, if this process did not see that.
func (i *Applies) Progress(
	ctx context.Context, namespace string, origin apply.Origin, began time.Time,
) (p apply.Progress, _ error) {
	log := &i.log
	log.mu.Lock()
	for _, c := range log.changes {
		if (c.namespace == namespace || c.namespace == "") && origin.Shares(c.origin) {
			p.Changes = append(p.Changes, c.Change)
		}
	}
	began = slices.MaxFunc([]time.Time{began, log.since[namespace], log.since[""]}, time.Time.Compare)
	log.mu.Unlock()
	if !slices.ContainsFunc(p.Changes, func(c apply.Change) bool { return began.Sub(c.At) < apply.Quiet }) {
		p.Changes = append(p.Changes, apply.Change{At: began, OfWorkload: true})
	}
	if len(origin.Owners) == 0 {
		return p, nil
	}
	workloads, err := i.Workloads(ctx, namespace)
	for _, w := range workloads {
		if other := apply.OriginOf(w.Object()); len(other.Owners) > 0 && origin.Shares(other) {
			p.Workloads++
		}
	}
	return p, err
}

// IsCurrent reports whether the API server has the same version of a definition as the cache.
func (i *Applies) IsCurrent(ctx context.Context, cached client.Object) (bool, error) {
	live, _ := reflect.TypeAssert[client.Object](reflect.New(reflect.TypeOf(cached).Elem()))
	if err := i.Live.Get(ctx, client.ObjectKeyFromObject(cached), live); client.IgnoreNotFound(err) != nil {
		return false, fmt.Errorf("read the definition %s: %w", cached.GetName(), err)
	}
	return live.GetUID() == cached.GetUID() && live.GetGeneration() == cached.GetGeneration(), nil
}
