package hold_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func TestAHeldTemplateThatDropsWhatTheOldOneNeedsIsWarnedOf(t *testing.T) {
	const (
		key    = "containers: [{name: app, env: [{name: A, valueFrom: {secretKeyRef: {name: db, key: %s}}}]}]"
		volume = "volumes: [{name: v, projected: {sources: [{configMap: {name: %s, optional: %t}}]}}]"
		whole  = "initContainers: [{name: i, envFrom: [{configMapRef: {name: a}}, {secretRef: {name: b}}]}]"
	)
	with := func(pod string, settings ...string) workload.Workload {
		return rt.Deployment(settings...).Edit("{spec: {template: {spec: {" + pod + "}}}}").Around.Workload
	}
	for name, c := range map[string]struct {
		old, next workload.Workload
		want      string
	}{
		"a key":          {with(fmt.Sprintf(key, "old")), with(fmt.Sprintf(key, "new")), "keep key old of Secret db"},
		"its Secret":     {with(fmt.Sprintf(key, "old")), with(""), "keep Secret db"},
		"a new name":     {with(fmt.Sprintf(volume, "a", false)), with(fmt.Sprintf(volume, "b", false)), "keep ConfigMap a"},
		"two":            {with(whole), with(""), "keep ConfigMap a and Secret b"},
		"an optional":    {with(fmt.Sprintf(volume, "a", true)), with(""), ""},
		"another use":    {with(fmt.Sprintf(volume, "a", false)), with(whole), ""},
		"one never used": {with(whole, "hold=x"), with(""), ""},
	} {
		r := hold.Request{Old: c.old, Next: c.next}
		got, _, _ := strings.Cut(strings.Join(hold.PruneWarnings(r, hold.Annotations{Hold: "x"}), ""), " until")
		rt.Equal(t, name, got, c.want)
		rt.Equal(t, name+", with no hold", hold.PruneWarnings(r, hold.Annotations{}), nil)
	}
}
