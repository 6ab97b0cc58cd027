package kube

import (
	"context"
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
)

const (
	subscriptions        = "subscriptions"
	clusterSubscriptions = "clustersubscriptions"
)

// WatchSubscriptions covers one namespace, or with none all.
func (c *Client) WatchSubscriptions(namespace string) cache.ListerWatcher {
	return cache.NewListWatchFromClient(c.bookend, subscriptions, namespace, fields.Everything())
}

// WatchClusterSubscriptions covers all of them.
func (c *Client) WatchClusterSubscriptions() cache.ListerWatcher {
	return cache.NewListWatchFromClient(c.bookend, clusterSubscriptions, "", fields.Everything())
}

// inScope points a request at the Subscriptions of a namespace, or with none at the ClusterSubscriptions.
func inScope(request *rest.Request, namespace string) *rest.Request {
	if namespace == "" {
		return request.Resource(clusterSubscriptions)
	}
	return request.Namespace(namespace).Resource(subscriptions)
}

// Subscriptions lists those of a namespace, or with none the ClusterSubscriptions.
func (c *Client) Subscriptions(ctx context.Context, namespace string) ([]subscription.Object, error) {
	list, err := readAs[v1alpha1.ClusterSubscriptionList](ctx, inScope(c.bookend.Get(), namespace))
	return list.Items, err
}

// Subscription reads one of either kind.
func (c *Client) Subscription(ctx context.Context, namespace, name string) (*subscription.Object, error) {
	return readAs[subscription.Object](ctx, inScope(c.bookend.Get(), namespace).Name(name))
}

// readAs reads an object into the type of another kind that has the same fields.
func readAs[T subscription.Object | v1alpha1.ClusterSubscriptionList](
	ctx context.Context, request *rest.Request,
) (*T, error) {
	into := new(T)
	body, err := request.DoRaw(ctx)
	if err != nil {
		return into, err
	}
	return into, json.Unmarshal(body, into)
}

// WriteStatus stores a subscription's status, unless the object has changed since it was read.
func (c *Client) WriteStatus(ctx context.Context, s *subscription.Object) error {
	patch, err := json.Marshal(struct {
		Metadata metav1.ObjectMeta           `json:"metadata"`
		Status   v1alpha1.SubscriptionStatus `json:"status"`
	}{metav1.ObjectMeta{ResourceVersion: s.ResourceVersion}, s.Status})
	if err != nil {
		return err
	}
	return inScope(c.bookend.Patch(types.MergePatchType), s.Namespace).Name(s.Name).SubResource("status").
		Body(patch).Do(ctx).Error()
}
