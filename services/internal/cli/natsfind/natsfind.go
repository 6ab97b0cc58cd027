// Package natsfind reaches the NATS of a Helm install with nothing but a kubeconfig.
package natsfind

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"

	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/release"
)

const (
	natsPods = "app.kubernetes.io/name=bookend,app.kubernetes.io/component=nats"
	natsPort = "4222"
	// A NATS pod has this volume if the chart has turned TLS on.
	tlsVolume = "tls"

	dialTimeout = 10 * time.Second
)

// Dial connects as one of the chart's users, through a port-forward to the NATS that the chart runs in this namespace.
func Dial(ctx context.Context, config *rest.Config, namespace, user string) (*bus.Conn, error) {
	clients, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	secret, err := clients.CoreV1().Secrets(namespace).Get(ctx, "bookend-"+user, metav1.GetOptions{})
	if err != nil {
		return nil, fmt.Errorf("no NATS of a Helm install in namespace %s (%w); set --nats-url or --bookend-namespace",
			namespace, err)
	}
	t := &tunnel{config: config, clients: clients, namespace: namespace}
	options := bus.Options{
		URL: "nats://127.0.0.1:" + natsPort, User: string(secret.Data["user"]), Password: string(secret.Data["password"]),
	}
	pods, err := t.readyPods(ctx)
	if err != nil {
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	through := []nats.Option{nats.SetCustomDialer(t), nats.Timeout(15 * time.Second), nats.IgnoreDiscoveredServers()}
	if slices.ContainsFunc(pods[0].Spec.Volumes, func(v corev1.Volume) bool { return v.Name == tlsVolume }) {
		//nolint:gosec // The API server has vouched for the pod at the other end already.
		through = append(through, nats.Secure(&tls.Config{InsecureSkipVerify: true}))
	}
	return bus.Dial(options, "bookend", through...)
}

// tunnel opens a port-forward for each connection, so that a reconnection finds a pod that is up.
type tunnel struct {
	config    *rest.Config
	clients   kubernetes.Interface
	namespace string
}

func (t *tunnel) Dial(string, string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(context.Background(), dialTimeout)
	defer cancel()
	pods, err := t.readyPods(ctx)
	if err != nil {
		return nil, err
	}
	return t.open(ctx, pods[0].Name, natsPort)
}

func (t *tunnel) open(ctx context.Context, pod, port string) (net.Conn, error) {
	transport, upgrader, err := spdy.RoundTripperFor(t.config)
	if err != nil {
		return nil, err
	}
	target := t.clients.CoreV1().RESTClient().Post().Namespace(t.namespace).
		Resource("pods").Name(pod).SubResource("portforward").URL()
	stop, ready, failed := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	forwarder, err := portforward.NewOnAddresses(spdy.NewDialer(upgrader, &http.Client{Transport: transport},
		http.MethodPost, target),
		[]string{"127.0.0.1"}, []string{"0:" + port}, stop, ready, io.Discard, io.Discard)
	if err != nil {
		return nil, err
	}
	go func() { failed <- forwarder.ForwardPorts() }()
	select {
	case err := <-failed:
		return nil, fmt.Errorf("port-forward to %s: %w", pod, err)
	case <-ready:
	}
	closeTunnel := sync.OnceFunc(func() { close(stop) })
	ports, err := forwarder.GetPorts()
	var conn net.Conn
	if err == nil {
		conn, err = (&net.Dialer{}).DialContext(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", ports[0].Local))
	}
	if err != nil {
		closeTunnel()
		return nil, err
	}
	return &tunnelled{conn, closeTunnel}, nil
}

// readyPods returns at least one, or an error.
func (t *tunnel) readyPods(ctx context.Context) ([]corev1.Pod, error) {
	pods, err := t.clients.CoreV1().Pods(t.namespace).List(ctx, metav1.ListOptions{LabelSelector: natsPods})
	if err != nil {
		return nil, err
	}
	ready := slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool { return !release.Pod{Pod: &pod}.Ready() })
	if len(ready) == 0 {
		return nil, errors.New("no NATS pod is ready in namespace " + t.namespace)
	}
	return ready, nil
}

type tunnelled struct {
	net.Conn
	closeTunnel func()
}

func (c *tunnelled) Close() error {
	defer c.closeTunnel()
	return c.Conn.Close()
}
