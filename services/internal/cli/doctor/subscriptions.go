package doctor

import (
	"context"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// checkSubscriptions asks NATS how far behind each one is, since a status stands still while no runner is up.
// With no connection it takes the status's word.
func (e *Exam) checkSubscriptions(ctx context.Context, conn *bus.Conn) {
	for _, s := range e.subscriptions(ctx) {
		object, ready := "subscription "+subscription.Name(s), subscription.Ready(s)
		var failingFor time.Duration
		if ready.Status != metav1.ConditionTrue {
			e.warn(object, "it is not ready: "+ready.Message)
			failingFor = time.Since(ready.LastTransitionTime.Time)
		}
		behind, served := s.Status.Behind, true
		if conn != nil {
			var err error
			if behind, served, err = e.served(ctx, conn, subscription.Consumer(s, e.Cluster)); err != nil {
				e.unchecked(object, err)
			}
		}
		// A runner that waits for the endpoint may have no pull open.
		e.warn(object, lagging(behind, failingFor, served || failingFor > 0))
	}
}

func (e *Exam) subscriptions(ctx context.Context) (all []*subscription.Object) {
	var namespaced v1alpha1.SubscriptionList
	var clusterWide v1alpha1.ClusterSubscriptionList
	err := e.Client.List(ctx, &namespaced, client.InNamespace(e.Namespace))
	if err == nil && e.Namespace == "" {
		err = e.Client.List(ctx, &clusterWide)
	}
	if err != nil && !lookup.Absent(err) {
		e.unchecked("subscriptions", err)
	}
	for i := range namespaced.Items {
		all = append(all, subscription.From(&namespaced.Items[i]))
	}
	for i := range clusterWide.Items {
		all = append(all, &clusterWide.Items[i])
	}
	return all
}
