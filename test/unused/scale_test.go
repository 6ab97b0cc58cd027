package unused

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestListCallsGrowWithKindsAndPagesAlone(t *testing.T) {
	h.Check(t, errors.Join(withArgo(), withBookend()))
	// Its scans would only slow the test.
	world.Watcher.Stop()
	var lists atomic.Int32
	kubeconfig := world.Proxy(t, func(*http.Request) { lists.Add(1) })
	scan := func() (findings, requests int) {
		lists.Store(0)
		return strings.Count(h.CLI(t, 0, "unused", "--include-crds", "--kubeconfig="+kubeconfig), " many-"), int(lists.Load())
	}
	_, before := scan()

	var group errgroup.Group
	group.SetLimit(16)
	for n := range 100 {
		group.Go(func() error {
			namespace := fmt.Sprint("n", n)
			errs := []error{world.Client.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})}
			for i := range 50 {
				errs = append(errs, world.Client.Create(t.Context(), &rollouts.AnalysisTemplate{
					ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: fmt.Sprint("many-", i)},
				}))
			}
			return errors.Join(errs...)
		})
	}
	h.Check(t, group.Wait())
	findings, after := scan()
	t.Logf("%d requests before, and %d with 5,000 more objects in 100 more namespaces", before, after)
	h.Equal(t, "findings", findings, 5000)
	if after > before+10 || before > 25 {
		t.Fatal("5,000 objects are ten more pages")
	}
}
