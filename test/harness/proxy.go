package harness

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Proxy returns a kubeconfig that reaches the API server through a proxy, until the end of the test.
// The proxy calls before with each request, and passes it on once that returns.
func (w *World) Proxy(t *testing.T, before func(*http.Request)) (kubeconfig string) {
	t.Helper()
	return w.Intercept(t, func(reply http.ResponseWriter, r *http.Request, apiServer http.Handler) {
		before(r)
		apiServer.ServeHTTP(reply, r)
	})
}

// Intercept is like Proxy, for a test that answers some requests itself.
func (w *World) Intercept(
	t *testing.T, serve func(reply http.ResponseWriter, r *http.Request, apiServer http.Handler),
) (kubeconfig string) {
	t.Helper()
	upstream, err := url.Parse(w.REST.Host)
	Check(t, err)
	proxy := httputil.NewSingleHostReverseProxy(upstream)
	proxy.Transport, err = rest.TransportFor(w.REST)
	Check(t, err)
	server := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		serve(reply, r, proxy)
	}))
	t.Cleanup(server.Close)
	kubeconfig = filepath.Join(t.TempDir(), "kubeconfig")
	Check(t, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters: map[string]*clientcmdapi.Cluster{"proxy": {Server: server.URL}},
		Contexts: map[string]*clientcmdapi.Context{"proxy": {Cluster: "proxy"}}, CurrentContext: "proxy",
	}, kubeconfig))
	return kubeconfig
}
