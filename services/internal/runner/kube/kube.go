// Package kube is what a runner reads and writes in the cluster.
package kube

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/param"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/tolerant"
)

// Client reaches one cluster.
type Client struct {
	kubernetes.Interface
	bookend rest.Interface
}

// New makes no request.
func New(config *rest.Config) (*Client, error) {
	scheme, own := runtime.NewScheme(), rest.CopyConfig(config)
	utilruntime.Must(v1alpha1.AddToScheme(scheme))
	own.Wrap(tolerant.Transport(scheme))
	own.APIPath, own.GroupVersion, own.UserAgent = "/apis", &v1alpha1.GroupVersion, rest.DefaultKubernetesUserAgent()
	own.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	bookend, ownErr := rest.RESTClientFor(own)
	builtIn, err := kubernetes.NewForConfig(config)
	if err := errors.Join(ownErr, err); err != nil {
		return nil, fmt.Errorf("reach the cluster: %w", err)
	}
	return &Client{Interface: builtIn, bookend: bookend}, nil
}

// Scopes returns what a runner has to watch: each of its namespaces, or the whole cluster if it names none.
func Scopes(namespaces []string) []string {
	if len(namespaces) == 0 {
		return []string{corev1.NamespaceAll}
	}
	return namespaces
}

// Definition reads the Task or the ClusterTask that a request is for.
func (c *Client) Definition(ctx context.Context, request *pb.Event) (*v1alpha1.TaskSpec, error) {
	get := c.bookend.Get().Name(request.GetRun().GetTask())
	if request.GetRequest().GetDefinitionKind() == v1alpha1.KindClusterTask {
		t := &v1alpha1.ClusterTask{}
		err := get.Resource("clustertasks").Do(ctx).Into(t)
		return &t.Spec.TaskSpec, cmp.Or(err, workload.Unreadable(t))
	}
	t := &v1alpha1.Task{}
	err := get.Namespace(request.GetWorkload().GetNamespace()).Resource("tasks").Do(ctx).Into(t)
	return &t.Spec, cmp.Or(err, workload.Unreadable(t))
}

// ErrNoKey is for a Secret that lacks a key.
var ErrNoKey = errors.New("has no key")

// SecretValue returns one value of a Secret, without the line break that it often ends in.
func (c *Client) SecretValue(ctx context.Context, namespace, name, key string) (string, error) {
	secret, err := c.CoreV1().Secrets(namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	value, ok := secret.Data[key]
	if !ok {
		return "", fmt.Errorf("secret %q %w %q", name, ErrNoKey, key)
	}
	return strings.TrimSpace(string(value)), nil
}

// Value returns the value in the Secret that from names, or the literal if from is nil.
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
