// Package tasklog reads what a task printed: from its pod while that is there, and otherwise from its result.
package tasklog

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

// maxLine is where a longer line is broken.
const maxLine = 64 << 10

// ErrNoLog is for an attempt that has no pod, or whose container has not started.
var ErrNoLog = errors.New("it has no pod that has started")

// Reader reads the output of attempts.
type Reader struct {
	Pods corev1client.PodsGetter
	// Dial is called only for an attempt that has no pod.
	Dial func(context.Context) (*bus.Conn, error)
}

// FromPod gives each line of the logs of an attempt's own containers, one container after the other.
// Where there are several, a line names each.
func (r Reader) FromPod(ctx context.Context, namespace, run string, o corev1.PodLogOptions, line func(string)) error {
	pod, err := r.podOf(ctx, namespace, run)
	if err != nil {
		return err
	}
	names := taskpod.Deciding(pod)
	if !slices.ContainsFunc(names, func(name string) bool { return taskpod.Started(pod, name) }) {
		return ErrNoLog
	}
	for _, name := range names {
		o.Container = name
		for o.Follow && mayYetStart(pod, o.Container) && pause.For(ctx, podPoll) {
			if pod, err = r.podOf(ctx, namespace, run); err != nil {
				return err
			}
		}
		if !taskpod.Started(pod, o.Container) {
			continue
		}
		if len(names) > 1 {
			line("==> container " + o.Container + " <==")
		}
		if err := r.copyLog(ctx, pod, o, line); err != nil {
			return err
		}
	}
	return nil
}

func (r Reader) copyLog(ctx context.Context, pod *corev1.Pod, o corev1.PodLogOptions, line func(string)) error {
	log, err := r.Pods.Pods(pod.Namespace).GetLogs(pod.Name, &o).Stream(ctx)
	if err != nil {
		return err
	}
	return errors.Join(eachLine(log, line), log.Close())
}

func (r Reader) podOf(ctx context.Context, namespace, run string) (*corev1.Pod, error) {
	pods, err := r.Pods.Pods(namespace).List(ctx, metav1.ListOptions{LabelSelector: v1alpha1.RunLabel + "=" + run})
	if err != nil || len(pods.Items) == 0 {
		return nil, cmp.Or(err, ErrNoLog)
	}
	return &pods.Items[0], nil
}

func mayYetStart(pod *corev1.Pod, container string) bool {
	return !taskpod.Started(pod, container) && pod.Status.Phase != corev1.PodFailed
}

func eachLine(from io.Reader, each func(string)) error {
	for lines := bufio.NewReaderSize(from, maxLine); ; {
		line, _, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		each(text.Output(string(line)))
	}
}

// Output takes the lines of one attempt, and Bookend's own notes on them.
type Output struct{ Line, Note func(string) }

// Copy gives what the task's latest attempt has printed so far.
func (r Reader) Copy(ctx context.Context, rel *v1alpha1.Release, t v1alpha1.TaskStatus, out Output) error {
	switch {
	case len(t.Jobs) > 0:
		return r.copyJobs(ctx, rel.Namespace, t.Jobs, out)
	case !triage.HasOutput(t):
		out.Note("It has no output, because no runner ran it.")
		return nil
	case t.Executor != v1alpha1.ExecutorJob && t.State.Active():
		out.Note("It has no pod, so its output comes only with its result, and only with logTail.")
		return nil
	case t.Executor != v1alpha1.ExecutorJob:
		return r.copyKept(ctx, rel, t, "It ran on a runner, with no pod", out)
	}
	err := r.FromPod(ctx, rel.Namespace, t.RunID, corev1.PodLogOptions{}, out.Line)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrNoLog) && t.State.Active():
		out.Note("Its pod has not started. --follow waits for it.")
		return nil
	case errors.Is(err, ErrNoLog) && t.ExitCode == nil:
		return r.copyKept(ctx, rel, t, "Its pod is gone, or never started", out)
	case errors.Is(err, ErrNoLog):
		return r.copyKept(ctx, rel, t, "Its pod is gone", out)
	}
	return errors.Join(err, r.copyKept(ctx, rel, t, "Its pod's log cannot be read", out))
}

// copyKept gives the lines that the attempt's result has.
func (r Reader) copyKept(
	ctx context.Context, rel *v1alpha1.Release, t v1alpha1.TaskStatus, why string, out Output,
) error {
	tail, err := r.kept(ctx, rel, t)
	switch {
	case apierrors.IsForbidden(err):
		out.Note(why + ". Any lines that were kept are in NATS, which you may not read.")
		return nil
	case err != nil:
		return fmt.Errorf("%s, and any lines that were kept are in NATS: %w", strings.ToLower(why[:1])+why[1:], err)
	case tail == "":
		out.Note(why + ", and no output was kept. The task's logTail says how many last lines to keep.")
		return nil
	}
	out.Note(why + ". These are the last lines, which were kept:")
	return eachLine(strings.NewReader(tail), out.Line)
}

func (r Reader) kept(ctx context.Context, rel *v1alpha1.Release, t v1alpha1.TaskStatus) (string, error) {
	conn, err := r.Dial(ctx)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	attempt := subject.Subject{
		Cluster: rel.Status.Cluster, Namespace: rel.Namespace, Kind: rel.Spec.Workload.Kind, Name: rel.Spec.Workload.Name,
		Detail: []string{t.Pool, t.Name, t.RunID},
	}
	result, err := conn.Last(ctx, attempt.ResultFilter())
	if result == nil {
		return "", err
	}
	return result.Data.GetResult().GetLogTail(), nil
}
