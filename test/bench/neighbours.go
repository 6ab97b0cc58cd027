package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	neighbourSpaces, neighbourPods = 10, 5000
	neighbourPodBytes              = 9000
)

// neighbours measures what pods in namespaces that are not enabled add to the watcher's peak memory.
func neighbours(ctx context.Context, r *report) error {
	return onBookend(ctx, func(s *site) error {
		// The pods are only stored. Scheduling and running them would take most of the time, and change nothing here.
		s.Scheduler.Kill()
		if err := s.namespace(ctx, "enabled"); err != nil {
			return err
		}
		alone, err := s.peaksAtStart(ctx)
		if err != nil {
			return err
		}
		if err := s.addNeighbours(ctx); err != nil {
			return err
		}
		meanwhile, peakErr := peakMemory(s.watcher.PID())
		among, err := s.peaksAtStart(ctx)
		if err := errors.Join(peakErr, err); err != nil {
			return err
		}
		r.memory("Watcher's peak memory with no neighbours", alone[0], 0)
		r.memory("  added by 5,000 pods in other namespaces, with streaming lists", among[0]-alone[0], 5)
		r.memory("  without streaming lists", among[1]-alone[1], 5)
		r.memory("  while those pods are created", meanwhile-alone[1], 5)
		return nil
	})
}

// peaksAtStart returns the median peak of five starts where client-go may stream lists, and where it may not.
func (s *site) peaksAtStart(ctx context.Context) (medians [2]float64, _ error) {
	for i, streams := range []string{"true", "false"} {
		if err := os.Setenv("KUBE_FEATURE_WatchListClient", streams); err != nil {
			return medians, err
		}
		var peaks []float64
		for range 5 {
			s.watcher.Stop()
			upErr := s.watcher.Up(ctx)
			peak, err := peakMemory(s.watcher.PID())
			if err := errors.Join(upErr, err); err != nil {
				return medians, err
			}
			peaks = append(peaks, peak)
		}
		medians[i] = median(peaks)
	}
	return medians, os.Unsetenv("KUBE_FEATURE_WatchListClient")
}

func (s *site) addNeighbours(ctx context.Context) error {
	spec := taskPod().Spec
	for n := range neighbourPodBytes / 100 {
		variable := corev1.EnvVar{Name: fmt.Sprint("SETTING_", n), Value: strings.Repeat("x", 88)}
		spec.Containers[0].Env = append(spec.Containers[0].Env, variable)
	}
	group, ctx := errgroup.WithContext(ctx)
	for n := range neighbourSpaces {
		group.Go(func() error {
			name := fmt.Sprint("neighbour-", n)
			if err := s.plainNamespace(ctx, name, nil); err != nil {
				return err
			}
			for n := range neighbourPods / neighbourSpaces {
				pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: workloadName(n)}, Spec: spec}
				if _, err := s.kube.CoreV1().Pods(name).Create(ctx, pod, metav1.CreateOptions{}); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
