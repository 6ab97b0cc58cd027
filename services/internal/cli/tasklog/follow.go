package tasklog

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

const (
	podPoll = 500 * time.Millisecond
	// drainTimeout bounds how long Close waits for the rest of the output.
	drainTimeout   = 15 * time.Second
	catchUpTimeout = 2 * time.Second
)

// Follower streams the output of each attempt that it is shown, once.
type Follower struct {
	Reader
	// OutputOf says where an attempt's lines go. Several may be called at the same time.
	OutputOf func(*v1alpha1.Release, v1alpha1.TaskStatus) Output

	mu       sync.Mutex
	attempts map[string]*followed
	copying  sync.WaitGroup
}

type followed struct {
	stop context.CancelFunc
	// ended gets the attempt's last status.
	ended    chan v1alpha1.TaskStatus
	hasEnded bool
	// copied is closed once all its output is out.
	copied chan struct{}
}

// See takes a task as it is now.
func (f *Follower) See(ctx context.Context, rel *v1alpha1.Release, t v1alpha1.TaskStatus) {
	f.mu.Lock()
	defer f.mu.Unlock()
	a := f.attempts[t.RunID]
	// The Jobs of a `wait` are shown once it has ended.
	if a == nil && (!triage.HasOutput(t) || t.Wait != nil) {
		return
	}
	if a == nil {
		if f.attempts == nil {
			f.attempts = map[string]*followed{}
		}
		// The last lines come after the release has ended, so only Close stops this.
		ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
		a = &followed{stop: stop, ended: make(chan v1alpha1.TaskStatus, 1), copied: make(chan struct{})}
		f.attempts[t.RunID] = a
		f.copying.Go(func() {
			defer close(a.copied)
			out := f.OutputOf(rel, t)
			if err := f.follow(ctx, rel, t, a.ended, out); err != nil && ctx.Err() == nil {
				out.Note(fmt.Sprint("Cannot read its output: ", err))
			}
		})
	}
	if !t.State.Active() && !a.hasEnded {
		a.hasEnded = true
		a.ended <- t
	}
}

func (f *Follower) follow(
	ctx context.Context, rel *v1alpha1.Release, t v1alpha1.TaskStatus, ended <-chan v1alpha1.TaskStatus, out Output,
) error {
	for t.State.Active() {
		if t.Executor == v1alpha1.ExecutorJob {
			err := f.FromPod(ctx, rel.Namespace, t.RunID, corev1.PodLogOptions{Follow: true}, out.Line)
			if !errors.Is(err, ErrNoLog) {
				return err
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case t = <-ended:
		case <-time.After(podPoll):
		}
	}
	return f.Copy(ctx, rel, t, out)
}

// CatchUp gives the attempts that have ended a moment for their last lines, so that those come before the result.
func (f *Follower) CatchUp() {
	f.mu.Lock()
	defer f.mu.Unlock()
	late := time.After(catchUpTimeout)
	for _, a := range f.attempts {
		if !a.hasEnded {
			continue
		}
		select {
		case <-a.copied:
		case <-late:
			return
		}
	}
}

// Close returns once the attempts that have ended have given all their output. It stops following the others.
func (f *Follower) Close(ctx context.Context) {
	ctx, done := context.WithCancel(ctx)
	defer done()
	for _, a := range f.attempts {
		defer a.stop()
		if !a.hasEnded {
			a.stop()
		}
	}
	go func() {
		f.copying.Wait()
		done()
	}()
	pause.For(ctx, drainTimeout)
}
