package bench

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/test/lab"
)

// site is a cluster that one measurement has to itself.
type site struct {
	*lab.Cluster
	kube                  kubernetes.Interface
	nats, watcher, runner *lab.Service
}

// inFolder gives measure somewhere to run programs, and no cluster. The logs are kept if it fails.
func inFolder(measure func(*site) error) error {
	dir, err := os.MkdirTemp("", "bookend-bench-")
	if err != nil {
		return err
	}
	s := &site{}
	if s.Cluster, err = lab.NewCluster(dir); err == nil {
		err = measure(s)
	}
	s.Stop()
	if err != nil {
		return fmt.Errorf("%w\nthe logs are in %s", err, dir)
	}
	return os.RemoveAll(dir)
}

// onCluster gives measure a new cluster, without Bookend.
func onCluster(ctx context.Context, measure func(*site) error) error {
	return inFolder(func(s *site) error {
		if err := s.start(ctx, lab.Sim); err != nil {
			return err
		}
		return measure(s)
	})
}

func (s *site) start(ctx context.Context, node lab.Node) (err error) {
	if err := s.Start(ctx, node); err != nil {
		return err
	}
	config := rest.CopyConfig(s.REST)
	config.ContentType = runtime.ContentTypeProtobuf
	s.kube, err = kubernetes.NewForConfig(config)
	return err
}

// onBookend gives measure a new cluster with NATS, a watcher and a runner.
func onBookend(ctx context.Context, measure func(*site) error) error {
	return onCluster(ctx, func(s *site) error {
		if err := s.startBookend(ctx); err != nil {
			return err
		}
		return measure(s)
	})
}

// startBookend starts the watcher with no lease unless its flags say otherwise: renewals would count as API calls.
func (s *site) startBookend(ctx context.Context, watcherFlags ...string) (err error) {
	if s.nats, err = s.StartNATS(ctx, ""); err != nil {
		return err
	}
	watcherFlags = append([]string{"--leader-elect=false", "--pprof"}, watcherFlags...)
	if s.watcher, err = s.StartWatcher(ctx, s.nats.NATS, watcherFlags...); err != nil {
		return err
	}
	s.runner, err = s.StartRunner(ctx, s.nats.NATS, "--pprof")
	return err
}

// namespace makes an enabled namespace. Where Bookend runs, it has the tasks pre and post.
func (s *site) namespace(ctx context.Context, name string) error {
	err := s.plainNamespace(ctx, name, map[string]string{v1alpha1.EnabledLabel: "true"})
	if err != nil || s.watcher == nil {
		return err
	}
	// Somebody else defines the tasks, so that no release waits for its apply to settle.
	platform := client.FieldOwner("platform")
	return errors.Join(s.Client.Create(ctx, task(name, pre), platform), s.Client.Create(ctx, task(name, post), platform))
}

// plainNamespace returns once pods can be created in it.
func (s *site) plainNamespace(ctx context.Context, name string, labels map[string]string) error {
	ns := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}}
	if err := s.Client.Create(ctx, ns); err != nil {
		return err
	}
	return lab.Await(ctx, "a service account", func(ctx context.Context) error {
		return s.Client.Get(ctx, client.ObjectKey{Namespace: name, Name: "default"}, &corev1.ServiceAccount{})
	})
}

// awaitSettled returns once every release has succeeded with its events published, and writes have stopped.
func (s *site) awaitSettled(ctx context.Context) error {
	var last tally
	return lab.AwaitEvery(ctx, "writes to stop", 2*time.Second, stall, func(ctx context.Context) error {
		if err := s.allPublished(ctx); err != nil {
			return err
		}
		now, err := s.apiWrites(ctx)
		if err == nil && !maps.Equal(now, last) {
			err = fmt.Errorf("they go on to %s", now.since(last, 1))
		}
		last = now
		return err
	})
}

func (s *site) allPublished(ctx context.Context) error {
	if s.watcher == nil {
		return nil
	}
	m, err := scrape(ctx, s.watcher)
	open := m.sum("bookend_releases", "") - m.sum("bookend_releases", "state", string(v1alpha1.StateSucceeded))
	if outbox := m.sum("bookend_outbox_events", ""); err == nil && open+outbox > 0 {
		err = fmt.Errorf("%.0f releases have yet to succeed, and %.0f events are in outboxes", open, outbox)
	}
	return err
}
