package webhooks_test

import (
	"slices"
	"testing"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

func rendered(t *testing.T, s webhooks.Settings) map[string]*webhooks.Config {
	t.Helper()
	s.Namespace, s.WorkloadPolicy = "bookend", registrationv1.Fail
	configs, err := s.Render()
	if err != nil {
		t.Fatal(err)
	}
	return configs
}

func TestTheChartHasARuleForEveryKindOfWorkload(t *testing.T) {
	var resources []string
	for _, rule := range rendered(t, webhooks.Settings{})[webhooks.Mutating].Webhooks[0].Rules {
		resources = append(resources, rule.Resources...)
	}
	for _, kind := range kinds.All {
		rt.Equal(t, kind.Kind, slices.Contains(resources, kind.Resource), true)
	}
}

func TestAURLTakesThePlaceOfTheService(t *testing.T) {
	config := rendered(t, webhooks.Settings{URL: "https://192.0.2.10:9443/", Keptn: true})[webhooks.Mutating]
	rt.Equal(t, "the address", config.Webhooks[0].ClientConfig,
		registrationv1.WebhookClientConfig{URL: new("https://192.0.2.10:9443/workloads")})
	rt.Equal(t, "Keptn's webhook", webhooks.Has(config, "namespaces"), true)
}

func TestASuspensionOnlyAddsToTheChartsWebhooks(t *testing.T) {
	for kind, chart := range rendered(t, webhooks.Settings{}) {
		config := chart.DeepCopy()
		webhooks.SetSuspended(config, true)
		webhooks.SetSuspended(config, true)
		for i, w := range config.Webhooks {
			added := w.MatchConditions[len(chart.Webhooks[i].MatchConditions):]
			rt.Equal(t, w.Name+" is off", len(added) == 1 && added[0].Expression == "false",
				w.Name != "releases"+webhooks.Suffix)
		}
		webhooks.SetSuspended(config, false)
		rt.Equal(t, kind+" is as it was", equality.Semantic.DeepEqual(config, chart), true)
	}
}
