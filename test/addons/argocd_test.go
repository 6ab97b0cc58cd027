package addons

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

const application = `
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: bookend}
spec:
  project: default
  destination: {server: "https://kubernetes.default.svc", namespace: bookend}
  source:
    repoURL: file://%s
    path: .
    targetRevision: main
    helm:
      valuesObject:
        image: {repository: lab.local/bookend, tag: "1"}
        nats: {image: %q, replicas: 3, tls: {enabled: true}}
        runners: {default: {replicas: 1, concurrency: 1, keda: {enabled: true, maxReplicas: 3}}}
        certManager: {enabled: true}
        serviceMonitor: {enabled: true}
        keptn: {enabled: true}
        networkPolicy:
          enabled: true
          subscribers: [{namespaceSelector: {matchLabels: {reads: events}}}]
          monitoring: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: keda}}}]
          egress: [{ports: [{port: %s}]}]
`

// stored is all that a sync must leave as it is.
func stored(chart *h.Space) string {
	return chart.Kubectl("get", "secrets,configmaps", "-o", "jsonpath={.items[*].data}") +
		chart.Kubectl("get", "deployments,statefulsets,crds", "-o", "jsonpath={.items[*].metadata.generation}") +
		chart.Kubectl("get", "pods", "-o", "jsonpath={.items[*].metadata.uid}") +
		chart.Kubectl("get", "mutatingwebhookconfiguration/bookend", "-o", "jsonpath={.webhooks}")
}

func installWithArgoCD(t *testing.T) {
	chart, argo := world.ChartSpace(t), &h.Space{World: world, T: t, Name: lab.ArgoCDNamespace}
	repository := world.Dir + "/chart"
	h.Check(t, os.CopyFS(repository, os.DirFS(lab.Chart())))
	_, err := lab.Run(t.Context(), "", "sh", "-ec", `cd "$0"; git init --initial-branch=main; git add .
git -c user.name=test -c user.email=test@example.com commit -m Install`, repository)
	h.Check(t, err)
	server, err := url.Parse(world.REST.Host)
	h.Check(t, err)
	argo.Apply(fmt.Sprintf(application, repository, lab.NATSImage, server.Port()))
	sync := func(name string) {
		argo.Kubectl("annotate", "application/bookend", "--overwrite", "argocd.argoproj.io/refresh=hard")
		argo.Kubectl("patch", "application/bookend", "--type=merge", "-p",
			fmt.Sprintf(`{"operation": {"sync": {}, "initiatedBy": {"username": %q}}}`, name))
		h.Check(t, lab.AwaitEvery(t.Context(), "Argo CD", 5*time.Second, 3*lab.Patience, func(context.Context) error {
			// Argo CD reads each new CRD for seconds, and by itself looks at the Application again only minutes later.
			argo.Kubectl("annotate", "application/bookend", "--overwrite", "argocd.argoproj.io/refresh=normal")
			return h.Lacks(argo.Kubectl("get", "application/bookend", "-o", "jsonpath="+
				"{.status.operationState.operation.initiatedBy.username} {.status.operationState.phase} {.status.sync.status} "+
				`{.status.health.status}: {.status.operationState.message} {.status.conditions} `+
				`{.status.resources[?(@.status!="Synced")]} {.status.resources[*].health.message}`),
				name+" Succeeded Synced Healthy")
		}))
	}
	sync("install")
	s := world.Space(t)
	s.AwaitAdmission()
	before := stored(chart)
	for _, again := range []string{"second", "third"} {
		sync(again)
		h.Equal(t, "what is stored is the same after the "+again+" sync", stored(chart) == before, true)
	}
	s.JobTask("migrate")
	s.Release(h.Workload{Annotations: h.Pre("migrate")}, 1)
	h.Equal(t, "doctor", s.Bookend(0, "doctor"), "No problems found.\n")
}
