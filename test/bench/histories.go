package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/test/lab"
)

// historyLength is how many Releases a workload keeps.
const historyLength = 10

// lengthenHistories stops the watcher, and gives each settled workload nine earlier Releases.
// They are copies of a real one with two tasks, put straight into etcd: 90,000 real releases would take five hours.
func (s *site) lengthenHistories(ctx context.Context) error {
	model, err := s.supersededRelease(ctx)
	if err != nil {
		return err
	}
	s.watcher.Stop()
	etcd, err := s.DialEtcd()
	if err != nil {
		return err
	}
	defer etcd.Close()
	for n := range settledSpaces {
		var adopted v1alpha1.ReleaseList
		if err := s.Client.List(ctx, &adopted, client.InNamespace(settledSpace(n))); err != nil {
			return err
		}
		for i := range adopted.Items {
			writes, err := history(&adopted.Items[i], model)
			if err != nil {
				return err
			}
			if _, err := etcd.Txn(ctx).Then(writes...).Commit(); err != nil {
				return err
			}
		}
	}
	return nil
}

// history makes the adopted Release the last of ten.
func history(adopted, model *v1alpha1.Release) ([]clientv3.Op, error) {
	var writes []clientv3.Op
	for number := int32(1); number <= historyLength; number++ {
		rel := model.DeepCopy()
		if number == historyLength {
			rel = adopted.DeepCopy()
		}
		rel.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind("Release"))
		rel.Namespace, rel.OwnerReferences = adopted.Namespace, adopted.OwnerReferences
		rel.UID, rel.ResourceVersion = uuid.NewUUID(), ""
		rel.Spec.Workload, rel.Spec.Number = adopted.Spec.Workload, number
		// The first takes the adopted one's place.
		if rel.Name = adopted.Name; number > 1 {
			rel.Name = fmt.Sprint(adopted.Name, "-", number)
		}
		stored, err := json.Marshal(rel)
		if err != nil {
			return nil, err
		}
		writes = append(writes, clientv3.OpPut("/registry/bookend.dev/releases/"+rel.Namespace+"/"+rel.Name, string(stored)))
	}
	return writes, nil
}

// supersededRelease makes a release and then another of the same workload, and returns the first.
func (s *site) supersededRelease(ctx context.Context) (*v1alpha1.Release, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d, err := s.drive(ctx, "model")
	if err != nil {
		return nil, err
	}
	name := workloadName(0)
	if err := errors.Join(d.release(ctx, name), d.await(ctx, name, marked)); err != nil {
		return nil, err
	}
	if _, err := lab.Run(ctx, "", "kubectl", "-n", d.namespace, "rollout", "restart", "deployment", name); err != nil {
		return nil, err
	}
	var model *v1alpha1.Release
	err = lab.Await(ctx, "a superseded Release", func(ctx context.Context) error {
		var list v1alpha1.ReleaseList
		if err := s.Client.List(ctx, &list, client.InNamespace(d.namespace)); err != nil {
			return err
		}
		for i, rel := range list.Items {
			if rel.Status.Ended != "" && len(rel.Status.Outbox) == 0 {
				model = &list.Items[i]
				return nil
			}
		}
		return errors.New("there is none with all its events published")
	})
	if err != nil {
		return nil, err
	}
	return model, s.awaitSettled(ctx, settledSpaces*settledPerSpace+2*singles+1)
}
