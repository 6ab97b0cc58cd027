package lockdown

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
)

const lockedDown = `
priorityClassName: bookend
watcher: {replicas: 1, hostNetwork: true, webhookPort: 10260, statusPort: 10261}
runners:
  default: {replicas: 1, namespaces: [shop], httpAllow: [%q], secrets: [chat]}
  cart: {replicas: 0}
nats:
  tls: {enabled: true}
  subscribers: {shop: {namespaces: [shop]}, cart: {namespaces: [cart]}}
networkPolicy: {enabled: true}
`

func lockDown(t *testing.T) {
	chart, shop, cart := world.ChartSpace(t), world.NamedSpace(t, "shop"), world.NamedSpace(t, "cart")
	chart.Kubectl("create", "priorityclass", "bookend", "--value=1000")
	chart.Kubectl("label", "namespace", "bookend", "pod-security.kubernetes.io/enforce=privileged", "--overwrite")
	values := t.TempDir() + "/values.yaml"
	h.Check(t, os.WriteFile(values, fmt.Appendf(nil, lockedDown, world.IP), 0o600))
	h.Check(t, world.Helm(t.Context(), "upgrade", "--values="+values))
	chart.AwaitField(h.Workload{Name: "bookend-watcher"}, ".status.replicas", "1")
	shop.AwaitAdmission()
	h.Equal(t, "priorities", chart.Kubectl("get", "statefulsets,deployments", "-o", "jsonpath={..priorityClassName}"),
		"bookend bookend bookend bookend")

	chat, heard := listen(t)
	for _, secret := range []string{"chat", "database"} {
		shop.Kubectl("create", "secret", "generic", secret, "--from-literal=url="+chat)
		shop.Apply(fmt.Sprintf("{apiVersion: bookend.dev/v1alpha1, kind: Subscription, metadata: {name: %s}, "+
			"spec: {format: slack, urlFrom: {secret: %[1]s, key: url}}}", secret))
	}
	web := h.Workload{Annotations: h.Pre("migrate")}
	for _, s := range []*h.Space{shop, cart} {
		s.JobTask("migrate")
	}
	cart.Deploy(web)
	shop.Release(web, 1)
	shop.Await("the message", func() error {
		return h.Lacks(fmt.Sprint(heard.Load()), "Release succeeded: deployment/web in shop")
	})
	shop.Await("the Secret to be refused", func() error {
		return h.Lacks(shop.Kubectl("get", "subscription", "database"), "Misconfigured", "forbidden")
	})
	cart.AwaitState(web, 1, "Failed", "--namespaces")
	for _, may := range []string{"create jobs -n cart", "get secrets/chat -n cart", "get secrets/database -n shop"} {
		answer, _ := chart.TryKubectl("", append([]string{
			"auth", "can-i", "--as=system:serviceaccount:bookend:bookend-runner-default",
		}, strings.Fields(may)...)...)
		h.Equal(t, "it may "+may, answer, "no\n")
	}
	checkLimitedSubscriber(chart)
}

// listen returns the URL of a server that pods can reach, and the last body that it got.
func listen(t *testing.T) (string, *atomic.Value) {
	t.Helper()
	var last atomic.Value
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if body, err := io.ReadAll(r.Body); err == nil {
			last.Store(string(body))
		}
	}))
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", world.IP+":0")
	h.Check(t, errors.Join(err, server.Listener.Close()))
	server.Listener = listener
	server.Start()
	t.Cleanup(server.Close)
	return server.URL, &last
}
