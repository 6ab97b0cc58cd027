// Package kube is the few calls that a runner makes to the API server. client-go's own clients link every API group,
// which would be half of the runner's memory.
package kube

import (
	"context"
	"errors"
	"fmt"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Client reaches one cluster.
type Client struct {
	core, batch, bookend rest.Interface
	parameters           runtime.ParameterCodec
}

// New makes no request.
func New(config *rest.Config) (*Client, error) {
	scheme := runtime.NewScheme()
	err := errors.Join(corev1.AddToScheme(scheme), batchv1.AddToScheme(scheme), v1alpha1.AddToScheme(scheme))
	group := func(path string, version schema.GroupVersion, contentType string) rest.Interface {
		c := rest.CopyConfig(config)
		c.APIPath, c.GroupVersion, c.ContentType, c.UserAgent = path, &version, contentType, rest.DefaultKubernetesUserAgent()
		c.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
		client, clientErr := rest.RESTClientFor(c)
		err = errors.Join(err, clientErr)
		return client
	}
	c := &Client{
		core:       group("/api", corev1.SchemeGroupVersion, runtime.ContentTypeProtobuf),
		batch:      group("/apis", batchv1.SchemeGroupVersion, runtime.ContentTypeProtobuf),
		bookend:    group("/apis", v1alpha1.GroupVersion, runtime.ContentTypeJSON),
		parameters: runtime.NewParameterCodec(scheme),
	}
	if err != nil {
		return nil, fmt.Errorf("reach the cluster: %w", err)
	}
	return c, nil
}

// Scopes returns what a runner has to watch: each of its namespaces, or if it has no limit the scope of them all.
func Scopes(namespaces []string) []string {
	if len(namespaces) == 0 {
		return []string{corev1.NamespaceAll}
	}
	return namespaces
}

func read[T any, P interface {
	*T
	runtime.Object
}](ctx context.Context, request *rest.Request) (P, error) {
	into := P(new(T))
	return into, request.Do(ctx).Into(into)
}

// Secret reads one.
func (c *Client) Secret(ctx context.Context, namespace, name string) (*corev1.Secret, error) {
	return read[corev1.Secret](ctx, c.core.Get().Namespace(namespace).Resource("secrets").Name(name))
}

// Task reads one's spec.
func (c *Client) Task(ctx context.Context, namespace, name string) (*v1alpha1.TaskSpec, error) {
	t, err := read[v1alpha1.Task](ctx, c.bookend.Get().Namespace(namespace).Resource("tasks").Name(name))
	return &t.Spec, err
}

// ClusterTask reads one's spec.
func (c *Client) ClusterTask(ctx context.Context, name string) (*v1alpha1.TaskSpec, error) {
	t, err := read[v1alpha1.ClusterTask](ctx, c.bookend.Get().Resource("clustertasks").Name(name))
	return &t.Spec.TaskSpec, err
}

// ErrNoKey is for a Secret that lacks a key.
var ErrNoKey = errors.New("has no key")

// SecretValue returns one value of a Secret, without the line break that it often ends in.
func (c *Client) SecretValue(ctx context.Context, namespace, name, key string) (string, error) {
	secret, err := c.Secret(ctx, namespace, name)
	if err != nil {
		return "", err
	}
	value, ok := secret.Data[key]
	if !ok {
		return "", fmt.Errorf("secret %q %w %q", name, ErrNoKey, key)
	}
	return strings.TrimSpace(string(value)), nil
}

// Value returns the literal, or with from the value in that Secret.
func (c *Client) Value(ctx context.Context, namespace, literal string, from *v1alpha1.SecretKey) (string, error) {
	if from == nil {
		return literal, nil
	}
	return c.SecretValue(ctx, namespace, from.Secret, from.Key)
}
