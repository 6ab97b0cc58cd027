package reconcile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/hold"
	"github.com/bookend-dev/bookend/services/internal/inventory"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func (p *pass) liftGates(ctx context.Context) error {
	return p.eachGated(func(pod inventory.Pod) (bool, error) {
		switch {
		case p.history.Admits(pod.Hash) && p.mayStart(pod):
			return true, hold.Ungate(ctx, p.Client, pod.Pod)
		case p.stranded(pod):
			return true, p.deletePod(ctx, pod)
		}
		return false, nil
	})
}

// eachGated calls handle for each gated pod that it has not handled before.
func (p *pass) eachGated(handle func(inventory.Pod) (bool, error)) error {
	before := p.memo.handled
	p.memo.handled = nil
	var errs []error
	for _, pod := range p.pods {
		if !hold.Gated(pod.Pod) || pod.DeletionTimestamp != nil {
			continue
		}
		handled, err := before[pod.UID], error(nil)
		if !handled {
			handled, err = handle(pod)
		}
		if handled && err == nil {
			if p.memo.handled == nil {
				p.memo.handled = map[types.UID]bool{}
			}
			p.memo.handled[pod.UID] = true
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// mayStart keeps a pod that passed back until the controller works to the user's strategy again.
func (p *pass) mayStart(pod inventory.Pod) bool {
	if !slices.ContainsFunc(p.pods, func(other inventory.Pod) bool { return other.Hash != pod.Hash && !hold.Gated(other.Pod) }) {
		return true
	}
	if p.workload.Strategy().Type == workload.Recreate {
		return false
	}
	return pod.Hash != p.history.Head().Status.PodHash || p.unpinned()
}

func (p *pass) unpinned() bool {
	return !hold.MarksOf(p.workload.Object()).Pinned() && p.workload.Observed()
}

// stranded reports whether the pod is of a superseded template, and its controller will never replace it.
func (p *pass) stranded(pod inventory.Pod) bool {
	s, strategy := &p.history.Head().Status, p.workload.Strategy()
	if !p.current || !s.Admitted || s.PodHash == "" || p.history.Admits(pod.Hash) || !p.unpinned() {
		return false
	}
	// A pod of a later template than the cached workload's is not superseded.
	at := slices.IndexFunc(p.revisions, func(r workload.Revision) bool { return r.Hash == pod.Hash })
	if at < 0 || p.revisions.Latest().Hash != s.PodHash {
		return false
	}
	if p.key.Kind != workload.KindStatefulSet {
		return strategy.Type == workload.OnDelete
	}
	// Below the partition it would only come back as it is.
	ordinal, err := strconv.Atoi(pod.Name[strings.LastIndex(pod.Name, "-")+1:])
	return err == nil && ordinal >= int(ptr.Deref(strategy.Partition, 0))
}

func (p *pass) deletePod(ctx context.Context, pod inventory.Pod) error {
	target := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: pod.Namespace, Name: pod.Name}}
	err := p.Client.Delete(ctx, target, client.Preconditions{UID: &pod.UID, ResourceVersion: &pod.ResourceVersion})
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("delete superseded pod %s: %w", pod.Name, err)
	}
	return nil
}
