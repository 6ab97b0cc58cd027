package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/test/lab"
)

const jobs = 1000

// runningJobs lets no Job end until one runner has all of them running.
func runningJobs(ctx context.Context, r *report) error {
	return onCluster(ctx, func(s *site) error {
		return s.onQueue(ctx, func(q queue) (err error) {
			if s.runner, err = s.StartRunner(ctx, s.nats.NATS, "--pprof"); err != nil {
				return err
			}
			usual := s.Kwok.Args
			endless := slices.DeleteFunc(slices.Clone(usual), func(arg string) bool {
				return strings.Contains(arg, "pod-complete")
			})
			pod := &corev1.PodTemplate{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: pre}, Template: taskPod()}
			if err := errors.Join(s.restartKwok(endless), s.Client.Create(ctx, pod)); err != nil {
				return err
			}
			var inHand float64
			all := requests(jobs, v1alpha1.DefaultPool, v1alpha1.ExecutorJob, &pb.Request{PodTemplate: pod.Name})
			if _, err := q.flow(ctx, all, func() error {
				if err := lab.AwaitEvery(ctx, "the Jobs to run", 2*time.Second, stall, s.allJobsRun); err != nil {
					return err
				}
				m, err := scrape(ctx, s.runner)
				inHand = m.sum("bookend_runner_attempts", "")
				return errors.Join(err, s.restartKwok(usual))
			}); err != nil {
				return err
			}
			memory, err := peakMemory(s.runner.PID())
			r.add(row{
				what: "Running Jobs that one runner carries to their end", bookend: fmt.Sprintf("%.0f", inHand), target: "1000",
				met: inHand == jobs,
			})
			r.memory("  its peak memory", memory, 0)
			return err
		})
	})
}

func (s *site) restartKwok(args []string) error {
	s.Kwok.Stop()
	s.Kwok.Args = args
	return s.Kwok.Start()
}

func (s *site) allJobsRun(ctx context.Context) error {
	running, err := s.kube.CoreV1().Pods("default").List(ctx, metav1.ListOptions{FieldSelector: "status.phase=Running"})
	if err == nil && len(running.Items) < jobs {
		err = fmt.Errorf("%d of %d do", len(running.Items), jobs)
	}
	return err
}
