package helm

import (
	"errors"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func render(t *testing.T, flags ...string) string {
	t.Helper()
	return run(t, slices.Concat([]string{"helm", "template", "bookend", lab.Chart()}, lab.ChartFlags, flags)...)
}

// assignIDs does what OpenShift's restricted policy does to a pod.
func assignIDs(pod *corev1.Pod) error {
	id, ids := int64(1000660000), pod.Spec.SecurityContext
	for _, asked := range []*int64{ids.RunAsUser, ids.RunAsGroup, ids.FSGroup} {
		if asked != nil && *asked != id {
			return errors.New("the id is outside the namespace's range")
		}
	}
	ids.RunAsUser, ids.FSGroup = &id, &id
	return nil
}

func TestWhatHelmTemplateRendersInstallsWithTLSAndAssignedIDs(t *testing.T) {
	chart := world.ChartSpace(t)
	h.Check(t, world.PrepareForChart(t.Context()))
	h.Webhook(chart, h.BeforeBookend, "pods", assignIDs)
	apply := func() (secrets string) {
		_, err := chart.TryKubectl(render(t, "--set=nats.replicas=3,nats.tls.enabled=true,openShift=true"),
			"apply", "--server-side", "--force-conflicts", "-f", "-")
		h.Check(t, err)
		chart.Kubectl("rollout", "status", "statefulset,deployment", "--timeout=4m")
		return chart.Kubectl("get", "secrets", "-o", "jsonpath={.items[*].data}")
	}
	first := apply()
	h.Equal(t, "the Secrets are the same after a second apply", apply() == first, true)

	s := world.Space(t)
	s.AwaitAdmission()
	s.JobTask("migrate")
	s.Release(h.Workload{Annotations: h.Pre("migrate")}, 1)
	s.AwaitPrinted("release.succeeded")
	h.Equal(t, "doctor", s.Bookend(0, "doctor"), "No problems found.\n")
}

func TestKeptnsCRDsAreRenderedOnlyWhereTheyAreKnownToBeAbsent(t *testing.T) {
	const argoCD = "--api-versions=apps/v1/Deployment"
	for flags, want := range map[string]bool{
		"": false, "--set=keptn.crdsAbsent=true": true,
		argoCD: true, argoCD + ",lifecycle.keptn.sh/v1/KeptnTask": false,
	} {
		out := render(t, append(strings.Fields(flags), "--set=keptn.enabled=true")...)
		h.Equal(t, "with "+flags, strings.Contains(out, "name: keptntaskdefinitions.lifecycle.keptn.sh"), want)
	}
}

func TestALimitBelowTheDefaultRequestLowersTheRequest(t *testing.T) {
	for limit, request := range map[string]string{
		"512Mi": "512Mi", "1G": "1G", "0.5Gi": "0.5Gi", "2Gi": "1Gi", "2e9": "1Gi",
	} {
		out := render(t, "--show-only=templates/nats.yaml", "--set=nats.resources.limits.memory="+limit)
		h.Contains(t, out, `"requests":{"cpu":"50m","memory":"`+request+`"}`)
	}
	out := render(t, "--show-only=templates/nats.yaml", "--set=nats.resources.limits.cpu=0.01")
	h.Contains(t, out, `"requests":{"cpu":"0.01","memory":"1Gi"}`)
}

func TestTheChartRendersEveryWebhookAsItsValuesAndFlagsAsk(t *testing.T) {
	const workloads = "name: workloads.admission.bookend.dev\n    failurePolicy: "
	for value, want := range map[string]string{
		"watcher.lenientWorkloads=false": workloads + "Fail", "watcher.lenientWorkloads=true": workloads + "Ignore",
		"watcher.args={--lenient-workloads}":       workloads + "Ignore",
		"watcher.args={--lenient-workloads=false}": workloads + "Fail",
		"keptn.enabled=true":                       "name: namespaces.admission.bookend.dev",
	} {
		h.Contains(t, render(t, "--show-only=templates/webhooks.yaml", "--set="+value), want,
			"name: bookend-held-daemonsets", "kind: ValidatingWebhookConfiguration",
			`"system:serviceaccount:bookend:bookend-watcher"`)
	}
	out := render(t, "--show-only=templates/webhooks.yaml", "--set=watcher.args={--observe-only}")
	h.Equal(t, "there are webhooks that nothing serves", strings.Contains(out, "WebhookConfiguration"), false)
}

func TestNATSMayStoreMostOfItsVolume(t *testing.T) {
	for value, bytes := range map[string]string{
		"nats.storage=10Gi": "9663676416", "nats.storage=1.5G": "1350000000", "nats.storageLimit=20Gi": "21474836480",
	} {
		h.Contains(t, render(t, "--show-only=templates/nats.yaml", "--set="+value), "max_file_store: "+bytes+"\n")
	}
}
