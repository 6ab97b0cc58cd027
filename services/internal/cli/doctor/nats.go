package doctor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

// checkNATS makes the checks that need a connection. Without one, it still looks at the subscriptions' own status.
func (e *Exam) checkNATS(ctx context.Context) {
	conn, err := e.Dial(ctx)
	if err != nil {
		// With no task to run, a user who cannot reach NATS loses little.
		if len(e.pools) > 0 || !apierrors.IsNotFound(err) {
			e.unchecked("pools", err)
		}
		e.checkSubscriptions(ctx, nil)
		return
	}
	defer conn.Close()
	for _, pool := range slices.Sorted(maps.Keys(e.pools)) {
		switch _, served, err := e.served(ctx, conn, subject.RunnerConsumer(e.Cluster, pool)); {
		case err != nil:
			e.unchecked("pool/"+pool, err)
		case !served:
			e.found("pool/"+pool, "no runner is asking for its tasks: none serves it, or every one is at its --concurrency")
		}
	}
	e.checkSubscriptions(ctx, conn)
	e.checkVersions(ctx, conn)
	e.checkRoom(ctx, conn)
	if state, err := conn.NATS.TLSConnectionState(); err == nil && len(state.PeerCertificates) > 0 {
		served := state.PeerCertificates[0]
		e.warn("nats", nearItsEnd(served.NotBefore, served.NotAfter, time.Now()))
	}
}

// served reports whether a runner asks the consumer for messages. It looks more than once, because a runner has no pull
// open between two of them.
func (e *Exam) served(ctx context.Context, conn *bus.Conn, consumer string) (behind int64, served bool, _ error) {
	for range 5 {
		info, err := conn.ConsumerInfo(ctx, consumer)
		if errors.Is(err, jetstream.ErrConsumerNotFound) {
			return 0, false, nil
		}
		if err != nil {
			return 0, false, err
		}
		behind = bus.Behind(info)
		if info.NumWaiting > 0 {
			return behind, true, nil
		}
		pause.For(ctx, 100*time.Millisecond)
	}
	return behind, false, nil
}

// checkVersions sees, of each pool and of the watchers, the one that last reached NATS.
func (e *Exam) checkVersions(ctx context.Context, conn *bus.Conn) {
	consumers := map[string]string{
		"the watcher":                  subject.WatcherConsumer(e.Cluster),
		"pool " + v1alpha1.DefaultPool: subject.RunnerConsumer(e.Cluster, v1alpha1.DefaultPool),
	}
	for pool := range e.pools {
		consumers["pool "+pool] = subject.RunnerConsumer(e.Cluster, pool)
	}
	versions := map[string]string{"this command": e.Version}
	for program, consumer := range consumers {
		if info, err := conn.ConsumerInfo(ctx, consumer); err == nil {
			versions[program] = info.Config.Metadata[bus.VersionKey]
		}
	}
	e.warn("versions", mixedVersions(versions))
}

const whatMakesRoom = ": give it more, or lower the watcher's --retention"

// checkRoom looks at the account's limit, and at the servers' own if the chart runs them.
func (e *Exam) checkRoom(ctx context.Context, conn *bus.Conn) {
	full := func(object, what string, used, limit int64) {
		if warning := nearlyFull(what, used, limit); warning != "" {
			e.warn(object, warning+whatMakesRoom)
		}
	}
	account, err := conn.JS.AccountInfo(ctx)
	if err != nil {
		e.unchecked("nats", err)
		return
	}
	for _, tier := range append(slices.Collect(maps.Values(account.Tiers)), account.Tier) {
		full("nats", "disk", int64(tier.Store), tier.Limits.MaxStore) //nolint:gosec // No disk is that large.
	}
	if stream, err := conn.Stream(ctx); err == nil {
		info := stream.CachedInfo()
		if used, limit := info.State.Consumers, info.Config.MaxConsumers; limit > 0 && used*5 >= limit*4 {
			e.warn("nats", fmt.Sprintf("the stream has %d consumers, and its max_consumers is %d: "+
				"at that limit no new pool or subscription works", used, limit))
		}
	}
	usages, err := e.Usages(ctx)
	if err != nil {
		e.unchecked("nats", err)
	}
	for _, u := range usages {
		full("pod/"+u.Pod, "disk", u.Disk, u.DiskLimit)
		full("pod/"+u.Pod, "memory", u.Memory, u.MemoryLimit)
	}
}
