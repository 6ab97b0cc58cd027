package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.etcd.io/etcd/api/v3/mvccpb"
	clientv3 "go.etcd.io/etcd/client/v3"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/test/lab"
)

const (
	settledSpaces   = 100
	settledPerSpace = 100
	// keptReleases is how many Releases a workload keeps.
	keptReleases = 10
	// idle is how long the cluster is watched for writes. No write about a finished release is deferred for longer.
	idle = 30 * time.Second
)

func settledSpace(n int) string { return fmt.Sprintf("settled-%02d", n) }

// settled restarts a watcher among 10,000 Deployments that each have all the Releases that they keep.
func settled(ctx context.Context, r *report) error {
	return onBookend(ctx, func(s *site) error {
		for n := range settledSpaces {
			if err := s.namespace(ctx, settledSpace(n)); err != nil {
				return err
			}
		}
		if err := s.releaseModel(ctx); err != nil {
			return err
		}
		// The controllers would only read the copies, and take the cores meanwhile.
		for _, p := range []*lab.Process{s.watcher.Process, s.Controllers, s.Scheduler, s.Kwok} {
			p.Stop()
		}
		if err := s.copyModel(ctx); err != nil {
			return err
		}
		return s.restarts(ctx, r)
	})
}

// releaseModel takes one Deployment through real releases, each with two tasks. It is left with one ReplicaSet.
func (s *site) releaseModel(ctx context.Context) error {
	model := deployment("model")
	model.Namespace, model.Name, model.Spec.RevisionHistoryLimit = settledSpace(0), workloadName(0), new(int32(0))
	err := s.Client.Create(ctx, model)
	for n := 0; err == nil && n < keptReleases; n++ {
		if n > 0 {
			err = s.patchImage(ctx, model.Namespace, model.Name, fmt.Sprint("lab.local/app:", n))
		}
		if err == nil {
			_, err = lab.Run(ctx, "", "bookend", "wait", "-n", model.Namespace, "deployment/"+model.Name)
		}
	}
	return errors.Join(err, s.awaitSettled(ctx))
}

// uid matches all of a UID but its last six digits.
var uid = regexp.MustCompile(`([0-9a-f]{8}-[0-9a-f-]{21})[0-9a-f]{6}`)

// copyModel writes the other workloads straight into etcd, because 100,000 real releases would take hours.
// Each name and UID keeps its length, so the stored bytes stay valid.
func (s *site) copyModel(ctx context.Context) error {
	etcd, err := s.DialEtcd()
	if err != nil {
		return err
	}
	defer etcd.Close()
	var model []*mvccpb.KeyValue
	for _, resource := range []string{"deployments", "replicasets", "pods", "bookend.dev/releases"} {
		found, err := etcd.Get(ctx, "/registry/"+resource+"/"+settledSpace(0)+"/", clientv3.WithPrefix())
		if err != nil {
			return err
		}
		model = append(model, slices.DeleteFunc(found.Kvs, func(stored *mvccpb.KeyValue) bool {
			return resource == "pods" && bytes.Contains(stored.Value, []byte(batchv1.JobNameLabel))
		})...)
	}
	for n := 1; n < settledSpaces*settledPerSpace; n++ {
		rename := strings.NewReplacer(settledSpace(0), settledSpace(n/settledPerSpace), workloadName(0), workloadName(n))
		var writes []clientv3.Op
		for _, stored := range model {
			value := uid.ReplaceAllString(rename.Replace(string(stored.Value)), fmt.Sprintf("${1}%06d", n))
			writes = append(writes, clientv3.OpPut(rename.Replace(string(stored.Key)), value))
		}
		if _, err := etcd.Txn(ctx).Then(writes...).Commit(); err != nil {
			return err
		}
	}
	progress("  each workload has %d objects", len(model))
	return lab.AwaitEvery(ctx, "the API server to read them", time.Second, stall, func(ctx context.Context) error {
		var last v1alpha1.ReleaseList
		err := s.Client.List(ctx, &last, client.InNamespace(settledSpace(settledSpaces-1)),
			&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
		if err == nil && len(last.Items) < settledPerSpace*keptReleases {
			err = fmt.Errorf("its cache has %d Releases of the last namespace", len(last.Items))
		}
		return err
	})
}

// restarts reports the median of three, since a peak depends on when the garbage collector runs.
func (s *site) restarts(ctx context.Context, r *report) error {
	before, err := s.apiWrites(ctx)
	var peaks [3]float64
	var ready [3]time.Duration
	for i := 0; err == nil && i < len(peaks); i++ {
		ready[i], peaks[i], err = s.restart(ctx)
	}
	after, writesErr := s.apiWrites(ctx)
	if err := errors.Join(err, writesErr); err != nil {
		return err
	}
	progress("  peaks: %.0f MB; ready in %v", peaks, ready)
	progress("  writes for each restart: %s", after.since(before, len(peaks)))
	const readyLimit = 15 * time.Second
	r.memory("10,000 settled workloads: watcher's peak memory", median(peaks[:]), 400)
	r.add(row{
		what: "  ready after a restart", bookend: duration(median(ready[:])), target: "≤ " + duration(readyLimit),
		met: median(ready[:]) <= readyLimit,
	})
	r.none("  writes over three restarts", after.total()-before.total())
	return nil
}

// restart leaves the watcher alone for a while once it is ready, and then reads its peak memory.
func (s *site) restart(ctx context.Context) (ready time.Duration, megabytes float64, _ error) {
	s.watcher.Stop()
	cpu, start := s.cpuTimes(), time.Now()
	if err := s.watcher.Up(ctx); err != nil {
		return 0, 0, err
	}
	ready = time.Since(start)
	progress("  CPU seconds until ready: %s", s.cpuTimes().since(cpu, 1))
	select {
	case <-time.After(idle):
	case <-ctx.Done():
	}
	saveProfile(ctx, "watcher-heap", http.DefaultClient, s.watcher.Status+"/debug/pprof/heap?gc=1")
	megabytes, err := peakMemory(s.watcher.PID())
	return ready, megabytes, err
}
