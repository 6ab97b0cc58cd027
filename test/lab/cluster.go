package lab

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"sync"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Node is what runs the pods.
type Node string

const (
	// Sim is kwok: pods are reported as running, and every Job succeeds without running.
	Sim Node = "sim"
	// Real is a kubelet with containerd. It needs Isolate.
	Real Node = "real"
)

// Cluster is a one-node Kubernetes cluster.
type Cluster struct {
	Dir string
	// IP is where its programs listen: loopback, or NodeIP when isolated.
	IP         string
	Kubeconfig string
	REST       *rest.Config
	Client     client.WithWatch

	APIServer, Controllers, Scheduler, Argo, Kwok *Process

	etcdURL string

	mu        sync.Mutex
	processes []*Process
}

// StartCluster starts a cluster that keeps its files in dir, and points this process's KUBECONFIG at it.
// The caller calls Stop, even after an error.
func StartCluster(ctx context.Context, dir string, node Node) (*Cluster, error) {
	c, err := NewCluster(dir)
	if err != nil {
		return c, err
	}
	return c, c.Start(ctx, node)
}

// NewCluster returns a cluster that has not started. Programs that need no API server can run beside it.
func NewCluster(dir string) (*Cluster, error) {
	ctrllog.SetLogger(logr.Discard())
	c := &Cluster{Dir: dir, IP: "127.0.0.1", Kubeconfig: filepath.Join(dir, "kubeconfig")}
	if Isolated() {
		c.IP = NodeIP
	}
	return c, os.MkdirAll(c.path("log"), 0o700)
}

// Start returns once the node is ready.
func (c *Cluster) Start(ctx context.Context, node Node) error {
	port := FreePort()
	if err := c.credentials(port); err != nil {
		return err
	}
	if err := c.startControlPlane(ctx, port); err != nil {
		return err
	}
	start := c.startSimNode
	if node == Real {
		start = c.startRealNode
	}
	if err := start(ctx); err != nil {
		return err
	}
	return Await(ctx, "the node", c.nodeReady)
}

func (c *Cluster) path(name ...string) string {
	return filepath.Join(append([]string{c.Dir}, name...)...)
}

// Spawn starts a program that Stop ends. Its log is named after name.
func (c *Cluster) Spawn(name string, args ...string) (*Process, error) {
	p := &Process{Args: args, Log: c.path("log", name+".log")}
	if err := p.Start(); err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.processes = append(c.processes, p)
	return p, nil
}

// Processes returns every program that was spawned, in order.
func (c *Cluster) Processes() []*Process {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.processes)
}

// Stop ends every program.
func (c *Cluster) Stop() {
	for _, p := range slices.Backward(c.Processes()) {
		p.Kill()
	}
}

func (c *Cluster) credentials(port string) error {
	cert, key, err := certutil.GenerateSelfSignedCertKey(c.IP, []net.IP{net.ParseIP("10.96.0.1")},
		[]string{"kubernetes.default.svc"})
	if err != nil {
		return err
	}
	token, server := rand.Text(), "https://"+net.JoinHostPort(c.IP, port)
	c.REST = &rest.Config{
		Host: server, BearerToken: token, TLSClientConfig: rest.TLSClientConfig{CAData: cert}, QPS: -1,
		WarningHandler: rest.NoWarnings{},
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(
		clientgoscheme.AddToScheme(scheme), v1alpha1.AddToScheme(scheme), rollouts.AddToScheme(scheme),
		os.WriteFile(c.path("tls.crt"), cert, 0o600), os.WriteFile(c.path("tls.key"), key, 0o600),
		os.WriteFile(c.path("tokens.csv"), []byte(token+",admin,admin,system:masters\n"), 0o600),
		c.WriteKubeconfig(c.Kubeconfig, ""), os.Setenv("KUBECONFIG", c.Kubeconfig),
		os.Setenv("KUBECACHEDIR", c.path("kubectl-cache")),
	); err != nil {
		return err
	}
	c.Client, err = client.NewWithWatch(c.REST, client.Options{Scheme: scheme})
	return err
}

// WriteKubeconfig writes a kubeconfig for the administrator or, with a name, for a user who has only what RBAC grants.
func (c *Cluster) WriteKubeconfig(path, user string) error {
	return clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{
			"lab": {Server: c.REST.Host, CertificateAuthorityData: c.REST.CAData},
		},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"lab": {Token: c.REST.BearerToken, Impersonate: user}},
		Contexts:       map[string]*clientcmdapi.Context{"lab": {Cluster: "lab", AuthInfo: "lab"}},
		CurrentContext: "lab",
	}, path)
}

func (c *Cluster) startControlPlane(ctx context.Context, port string) error {
	etcd, peer := "http://127.0.0.1:"+FreePort(), "http://127.0.0.1:"+FreePort()
	c.etcdURL = etcd
	_, err := c.Spawn("etcd", "etcd", "--data-dir="+c.path("etcd"), "--listen-client-urls="+etcd,
		"--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer)
	if err != nil {
		return err
	}
	args := []string{
		"kube-apiserver", "--etcd-servers=" + etcd, "--bind-address=" + c.IP, "--secure-port=" + port,
		"--advertise-address=" + NodeIP,
		"--tls-cert-file=" + c.path("tls.crt"), "--tls-private-key-file=" + c.path("tls.key"),
		"--token-auth-file=" + c.path("tokens.csv"),
		"--authorization-mode=RBAC", "--service-cluster-ip-range=10.96.0.0/16", "--allow-privileged",
		"--service-account-issuer=https://kubernetes.default.svc", "--service-account-key-file=" + c.path("tls.key"),
		"--service-account-signing-key-file=" + c.path("tls.key"), "--kubelet-preferred-address-types=InternalIP",
	}
	if c.APIServer, err = c.Spawn("kube-apiserver", args...); err != nil {
		return err
	}
	if err := c.AwaitAPIServer(ctx); err != nil {
		return err
	}
	common := []string{
		"--kubeconfig=" + c.Kubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500",
		"--kube-api-burst=1000",
	}
	if c.Controllers, err = c.Spawn("kube-controller-manager", append([]string{
		"kube-controller-manager", "--root-ca-file=" + c.path("tls.crt"),
		"--service-account-private-key-file=" + c.path("tls.key"),
		"--flex-volume-plugin-dir=" + c.path("flexvolume"), "--controllers=*,-node-lifecycle-controller",
		"--use-service-account-credentials",
	}, common...)...); err != nil {
		return err
	}
	c.Scheduler, err = c.Spawn("kube-scheduler", append([]string{"kube-scheduler"}, common...)...)
	return err
}

// AwaitAPIServer returns once the API server is ready.
func (c *Cluster) AwaitAPIServer(ctx context.Context) error {
	httpClient, err := rest.HTTPClientFor(c.REST)
	if err != nil {
		return err
	}
	return c.APIServer.Await(ctx, func(ctx context.Context) error {
		_, err := Get(ctx, httpClient, c.REST.Host+"/readyz")
		return err
	})
}

// nodeReady takes off the not-ready taint itself. The controller that would is off, because it marks every pod as
// not ready after a test has paused the API server.
func (c *Cluster) nodeReady(ctx context.Context) error {
	var node corev1.Node
	if err := c.Client.Get(ctx, client.ObjectKey{Name: "lab"}, &node); err != nil {
		return err
	}
	if !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	}) {
		return fmt.Errorf("it is not ready: %v", node.Status.Conditions)
	}
	node.Spec.Taints = nil
	if err := c.Client.Update(ctx, &node); err != nil {
		return err
	}
	return c.Client.Get(ctx, client.ObjectKey{Namespace: "default", Name: "default"}, &corev1.ServiceAccount{})
}
