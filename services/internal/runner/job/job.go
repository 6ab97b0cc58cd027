// Package job is the `job` executor.
package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
	"github.com/bookend-dev/bookend/services/internal/runner/kube"
)

const (
	apiRetry = time.Second
	// cleanUpTimeout bounds the calls that follow a verdict.
	cleanUpTimeout = 10 * time.Second
	// exitTimeout is above a pod's default grace period, and below the time that the watcher waits for a late result.
	exitTimeout = 40 * time.Second
)

// Executor runs attempts as Jobs, which outlive the runner that made them.
type Executor struct {
	kube *kube.Client
	// watches are by scope.
	watches map[string]*watch
	// pullPatience is how long an image may fail to pull before the attempt fails.
	pullPatience time.Duration
}

// Start returns an executor once it can see the Jobs of these pools, in these namespaces or with none in all.
func Start(
	ctx context.Context, client *kube.Client, namespaces, pools []string, pullPatience time.Duration,
) (_ *Executor, err error) {
	e := &Executor{kube: client, watches: map[string]*watch{}, pullPatience: pullPatience}
	for _, scope := range kube.Scopes(namespaces) {
		if e.watches[scope], err = startWatch(ctx, client, scope, pools); err != nil {
			return nil, err
		}
	}
	return e, nil
}

// run is one attempt being followed.
type run struct {
	*Executor
	*attempt.Attempt
	watch           *watch
	namespace, name string
	state           state
	obstacle        obstacle
	obstacleSince   time.Time
	unwanted        bool
}

// Execute implements attempt.Executor.
func (e *Executor) Execute(ctx context.Context, a *attempt.Attempt) *pb.Result {
	r := &run{Executor: e, Attempt: a, namespace: a.GetWorkload().GetNamespace(), name: a.GetRun().GetId()}
	r.watch = cmp.Or(e.watches[r.namespace], e.watches[corev1.NamespaceAll])
	changed, unsubscribe := r.watch.subscribe(r.namespace + "/" + r.name)
	defer unsubscribe()
	if !a.Adopted || r.watch.state(r.namespace+"/"+r.name).job == nil {
		// No other runner will make this Job, so a shutdown must not cut it short.
		creating, cancel := context.WithDeadline(context.WithoutCancel(ctx), a.Deadline)
		err := e.create(creating, a)
		cancel()
		// What refuses a placeholder would also refuse the Job that it is to keep out.
		if err != nil && !a.Adopted {
			return attempt.Failure("CannotStart", err.Error())
		}
	}
	a.Detach()

	result := r.follow(ctx, changed)
	if result != nil {
		result.Job = r.name
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTimeout)
		defer cancel()
		result.LogTail = r.logTail(ctx)
		r.stop(ctx, result)
		switch {
		case r.GetRequest().GetLock() != "" && (result.ExitCode == nil || len(running(r.state.pod())) > 0):
			r.awaitRest(ctx, changed)
		case len(running(r.state.pod())) > 0:
			r.awaitExit(changed)
		}
	}
	return result
}

func (r *run) follow(ctx context.Context, changed <-chan struct{}) *pb.Result {
	recheck := time.NewTimer(0)
	defer recheck.Stop()
	if !r.Adopted {
		// The watch brings the new Job. This is in case the Job is gone before it does.
		recheck.Reset(30 * time.Second)
	}
	for {
		select {
		case <-changed:
		case <-recheck.C:
		case <-r.Unwanted:
			r.unwanted = true
		case <-ctx.Done():
		}
		if errors.Is(context.Cause(ctx), attempt.ErrShutdown) {
			return nil
		}
		result, again := r.look(ctx)
		if result == nil && ctx.Err() != nil {
			result = r.Interrupted(context.Cause(ctx))
		}
		if result != nil {
			why := cmp.Or(stillRunning(r.state.pod()), r.obstacle.message)
			if result.GetReason() == attempt.ReasonTimeout && why != "" {
				result.Message = text.Message(result.GetMessage() + ": " + why)
			}
			return result
		}
		if again > 0 {
			recheck.Reset(again)
		}
	}
}

// look returns the result, or else how soon to look again even if nothing changes.
func (r *run) look(ctx context.Context) (*pb.Result, time.Duration) {
	r.readWatch()
	// The watches can lag each other and, after an outage, the API server. So a verdict that rests on something
	// missing, or on nothing having happened in time, is checked there.
	if ctx.Err() != nil || r.startIsOverdue() || r.unwanted || r.verdict() != nil && r.state.stopped(r.state.pod()) {
		if err := r.readLive(ctx); err != nil {
			return nil, apiRetry
		}
	}
	if result := r.verdict(); result != nil {
		return result, 0
	}
	if now := r.state.obstacle(r.obstacle); now != r.obstacle && (now.message != "" || r.state.pod() != nil) {
		if !r.obstacle.pull {
			r.obstacleSince = time.Now()
		}
		r.obstacle = now
		if now.message != "" {
			r.Waiting(now.message)
		}
	}
	// A pod that has no obstacle may start at any moment, and would be stopped half done.
	if r.unwanted && r.state.obstacle(r.obstacle).message != "" && !hasStarted(r.state.pod()) {
		return r.Interrupted(attempt.ErrCancelled), 0
	}
	if r.startIsOverdue() {
		result := r.Interrupted(attempt.ErrTimeout)
		result.Message = fmt.Sprintf("its pod did not start in %s", r.GetRequest().GetStartTimeout().AsDuration())
		return result, 0
	}
	if !r.obstacle.pull {
		return nil, time.Until(r.startBy())
	}
	if left := r.pullPatience - time.Since(r.obstacleSince); left > 0 {
		return nil, left
	}
	return attempt.Failure("ImagePull", r.obstacle.message), 0
}

// startBy returns when the pod must have started.
func (r *run) startBy() time.Time {
	request := r.GetRequest()
	limit := cmp.Or(request.GetStartTimeout(), request.GetTimeout()).AsDuration()
	return r.Deadline.Add(limit - request.GetTimeout().AsDuration())
}

func (r *run) startIsOverdue() bool {
	return r.GetRequest().GetStartTimeout() != nil && time.Now().After(r.startBy()) && !hasStarted(r.state.pod())
}

func (r *run) readWatch() {
	first := r.state.firstPod
	r.state = r.watch.state(r.namespace + "/" + r.name)
	if pod := r.state.pod(); first == "" && pod != nil {
		first = pod.UID
	}
	r.state.firstPod = first
}

const reasonJobDisappeared = "JobDisappeared"

func (r *run) verdict() *pb.Result {
	if !r.state.hasJob() {
		return attempt.Failure(reasonJobDisappeared, "its Job disappeared")
	}
	return r.state.verdict(r.Attempt)
}

func (r *run) readLive(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanUpTimeout)
	defer cancel()
	job, err := r.kube.BatchV1().Jobs(r.namespace).Get(ctx, r.name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		r.state.job = nil
		return nil
	}
	if err != nil {
		return err
	}
	ofJob := metav1.ListOptions{LabelSelector: metav1.FormatLabelSelector(job.Spec.Selector)}
	pods, err := r.kube.CoreV1().Pods(r.namespace).List(ctx, ofJob)
	if err != nil {
		return err
	}
	r.state.job, r.state.pods = job, nil
	for i := range pods.Items {
		r.state.pods = append(r.state.pods, &pods.Items[i])
	}
	return nil
}

func (r *run) logTail(ctx context.Context) string {
	lines, pod := r.GetRequest().GetLogTail(), r.state.pod()
	if lines <= 0 || pod == nil {
		return ""
	}
	options := &corev1.PodLogOptions{Container: loggedContainer(pod), TailLines: new(int64(lines))}
	logs, err := r.kube.CoreV1().Pods(r.namespace).GetLogs(pod.Name, options).Stream(ctx)
	if err != nil {
		slog.Warn("cannot read a task's log", "namespace", r.namespace, "pod", pod.Name, "error", err)
		return ""
	}
	defer logs.Close()
	var tail attempt.Tail
	// A log that breaks off only shortens the tail.
	_, _ = io.Copy(&tail, logs)
	return tail.Lines(lines)
}
