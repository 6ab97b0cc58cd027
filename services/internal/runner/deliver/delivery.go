package deliver

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/proto/subscriber"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/forward"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
)

// delivery is one runner's work on one generation of a subscription.
type delivery struct {
	*Service
	spec *subscription.Object
	stop context.CancelFunc
	// seen has the status as the watch last showed it.
	seen atomic.Pointer[subscription.Object]

	selection *subscription.Selection
	loaded    atomic.Pointer[loadedEndpoint]
	// failure is set while this runner waits to send an event again.
	failure atomic.Pointer[subscription.Change]
	// namespaces has the labels that each one had when it was last read.
	namespaces map[string]labels.Set
}

func (d *delivery) run(ctx context.Context) {
	var err error
	if d.selection, err = subscription.Select(d.spec, d.Cluster); err != nil {
		// Admission refuses this, unless no watcher was up. Its events wait in the stream until the spec is mended.
		for invalid := subscription.Failed(subscription.ReasonMisconfigured, err); ctx.Err() == nil; {
			d.report(ctx, invalid)
			pause.For(ctx, checkInterval)
		}
		return
	}
	d.namespaces = map[string]labels.Set{}
	var checking sync.WaitGroup
	defer checking.Wait()
	checking.Go(func() { d.keepChecking(ctx) })
	options := subscriber.Options{
		Name: d.consumer(), Filters: d.selection.Filters(), Since: d.spec.CreationTimestamp.Time,
	}
	handle := func(ctx context.Context, m subscriber.Message) error {
		return d.Guard(func() error { return d.handle(ctx, m) })
	}
	for ctx.Err() == nil {
		if err := subscriber.Subscribe(ctx, d.Bus.JS, options, handle); err != nil {
			d.report(ctx, subscription.Failed(subscription.ReasonStreamUnreachable, bus.ExplainConsumerError(err)))
			pause.For(ctx, checkRetry)
		}
	}
}

func (d *delivery) consumer() string { return subscription.Consumer(d.spec, d.Cluster) }

// handle returns an error to get the event again, after a pause that grows.
func (d *delivery) handle(ctx context.Context, m subscriber.Message) error {
	namespace, err := d.labelsOf(ctx, m.Subject.Namespace)
	if err != nil {
		d.report(ctx, subscription.Failed(subscription.ReasonDeliveryFailed, err))
		return err
	}
	if matches, err := d.selection.Matches(m.Event, namespace); err != nil {
		d.reject(ctx, m, err)
		return nil
	} else if !matches {
		return nil
	}
	if isNeeded, err := d.isNeeded(ctx, m.Event, namespace); !isNeeded {
		return err
	}
	endpoint, err := d.endpoint(ctx)
	if err != nil {
		d.report(ctx, subscription.Failed(subscription.ReasonMisconfigured, err))
		return err
	}
	err = endpoint.Send(ctx, m)
	switch {
	case err == nil:
		d.count(outcomeDelivered)
		d.report(ctx, subscription.Delivered)
	case errors.Is(err, forward.ErrRejected):
		d.reject(ctx, m, err)
		return nil
	default:
		// A Secret may have the new URL or token by now.
		d.loaded.Store(nil)
		d.count(outcomeFailed)
		d.awaitRetry(ctx, endpoint, err)
	}
	return err
}

// isNeeded is false for an event that the subscription selects, and that its format has no use for.
func (d *delivery) isNeeded(ctx context.Context, e event.Event, namespace labels.Set) (bool, error) {
	layout := subscription.Layout(d.spec)
	if layout.IsCommitStatus() && e.Type() == subject.ReleaseStarted && e.Data.GetRelease().GetCommit() == "" {
		d.count(outcomeNoCommit)
		d.report(ctx, subscription.WithoutCommit)
	}
	repeats, err := d.selection.RepeatsApp(e, namespace, func(filter string) (*event.Event, error) {
		return d.Bus.Last(ctx, filter)
	})
	return layout.Tells(e) && !repeats && err == nil, err
}

// awaitRetry waits as the busy endpoint asked, but only while the Secrets still have its URL and its token.
func (d *delivery) awaitRetry(ctx context.Context, busy *forward.Endpoint, reply error) {
	failure := subscription.Failed(subscription.ReasonDeliveryFailed, reply)
	if errors.Is(reply, forward.ErrGone) {
		failure = subscription.Failed(subscription.ReasonGone,
			fmt.Errorf("%w; nothing is sent until the subscription or its URL changes", reply))
	}
	d.failure.Store(&failure)
	defer d.failure.Store(nil)
	d.report(ctx, failure)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for pause.For(ctx, checkInterval) {
			if now, err := d.load(ctx); err == nil && !now.IsSame(busy) {
				d.loaded.Store(nil)
				stop()
			}
		}
	}()
	forward.AwaitRetry(ctx, reply)
}

func (d *delivery) reject(ctx context.Context, m subscriber.Message, why error) {
	d.count(outcomeRejected)
	d.report(ctx, subscription.Rejected(m.Event, why))
}

// labelsOf returns those that the namespace has now. The last events of a namespace may come after its end.
func (d *delivery) labelsOf(ctx context.Context, name string) (labels.Set, error) {
	if !d.selection.NeedsNamespace() {
		return nil, nil
	}
	switch ns, err := d.Kube.CoreV1().Namespaces().Get(ctx, name, metav1.GetOptions{}); {
	case apierrors.IsNotFound(err):
		return labels.Merge(d.namespaces[name], labels.Set{corev1.LabelMetadataName: name}), nil
	case err != nil:
		return nil, fmt.Errorf("read namespace %s: %w", name, err)
	default:
		d.namespaces[name] = ns.Labels
		return ns.Labels, nil
	}
}
