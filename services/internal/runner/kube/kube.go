// Package kube is the few calls that a runner makes to the API server. client-go's own clients link every API group,
// which would be half of the runner's memory.
package kube

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/param"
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

// Definition reads the Task or the ClusterTask that a request is for.
func (c *Client) Definition(ctx context.Context, request *pb.Event) (*v1alpha1.TaskSpec, error) {
	get := c.bookend.Get().Name(request.GetRun().GetTask())
	if request.GetRequest().GetDefinitionKind() == v1alpha1.KindClusterTask {
		t, err := read[v1alpha1.ClusterTask](ctx, get.Resource("clustertasks"))
		return &t.Spec.TaskSpec, err
	}
	t, err := read[v1alpha1.Task](ctx, get.Namespace(request.GetWorkload().GetNamespace()).Resource("tasks"))
	return &t.Spec, err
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

// SetHeaders adds a task's headers to a request's. Variables are filled into a value, unless that comes from a Secret.
func (c *Client) SetHeaders(
	ctx context.Context, to http.Header, namespace string, headers []v1alpha1.HTTPHeader, variables map[string]string,
) error {
	for _, h := range headers {
		literal, err := param.ExpandHeader(h.Value, variables)
		if err != nil {
			return fmt.Errorf("header %s: %w", h.Name, err)
		}
		value, err := c.Value(ctx, namespace, literal, h.ValueFrom)
		if err != nil {
			return err
		}
		to.Set(h.Name, value)
	}
	return nil
}
