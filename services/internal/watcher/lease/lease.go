// Package lease elects the watcher that decides.
package lease

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// patience is how long a leader goes on while the API server is too slow to renew its lease.
const patience = 30 * time.Second

// lock is a Lease that is given up when another watcher takes it, and not as soon as a renewal is late.
// A watcher ends with its lease, and admission with it, so a busy API server would otherwise cause an outage.
// Two leaders do no harm meanwhile: each write to a Release names the version that it was decided from.
type lock struct {
	resourcelock.Interface
	// held is the last record that named this watcher, and renewed is when it was stored.
	held    resourcelock.LeaderElectionRecord
	renewed time.Time
}

// New returns the lock of a Lease.
func New(config *rest.Config, namespace, name string) (resourcelock.Interface, error) {
	clients, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, fmt.Errorf("reach the cluster: %w", err)
	}
	host, _ := os.Hostname()
	return &lock{Interface: &resourcelock.LeaseLock{
		LeaseMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Client: clients.CoordinationV1(),
		LockConfig: resourcelock.ResourceLockConfig{Identity: host + "_" + rand.Text()},
	}}, nil
}

// IsHeld reports whether the Lease names a watcher. One that crashed stays named until another takes over.
func IsHeld(ctx context.Context, c client.Reader, namespace, name string) bool {
	var lease coordinationv1.Lease
	err := c.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &lease)
	return err == nil && ptr.Deref(lease.Spec.HolderIdentity, "") != ""
}

func (l *lock) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	record, raw, err := l.Interface.Get(ctx)
	if l.bearsWith(err) {
		return new(l.held), nil, nil
	}
	if err == nil && record.HolderIdentity != l.Identity() {
		l.renewed = time.Time{}
	}
	return record, raw, err
}

func (l *lock) Create(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.store(ctx, record, l.Interface.Create)
}

func (l *lock) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.store(ctx, record, l.Interface.Update)
}

func (l *lock) store(
	ctx context.Context, record resourcelock.LeaderElectionRecord,
	write func(context.Context, resourcelock.LeaderElectionRecord) error,
) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := write(ctx, record)
	if err == nil {
		l.held, l.renewed = record, time.Now()
	}
	if l.bearsWith(err) {
		slog.Warn("the lease is not renewed yet; the watcher goes on", "error", err)
		return nil
	}
	return err
}

// bearsWith reports whether the leader goes on after this error, which must say nothing of who has the lease.
func (l *lock) bearsWith(err error) bool {
	isAnswer := err == nil || apierrors.IsConflict(err) || apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err)
	return !isAnswer && !errors.Is(err, context.Canceled) && time.Since(l.renewed) < patience
}
