package hold_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAPodStandsInWhereNoOldOneServes(t *testing.T) {
	leaving := held("DaemonSet").Pod("old", "h1").On("a")
	leaving.Around.Pods[0].DeletionTimestamp = &metav1.Time{}
	for name, c := range map[string]struct {
		*rt.Workload
		node string
		want hold.PodAction
	}{
		"a StatefulSet's":           {held("StatefulSet"), "", hold.Delete},
		"a ReplicaSet's":            {held("Deployment"), "", hold.Leave},
		"on a node with no pod":     {held("DaemonSet").Pod("old", "h1").On("b"), "a", hold.Delete},
		"beside an old pod":         {held("DaemonSet").Pod("old", "h1").On("a"), "a", hold.Leave},
		"beside one that is ending": {leaving, "a", hold.Delete},
	} {
		v := c.GatedPod("web-0", "h2").On(c.node).View()
		_, hasFallback := hold.FallbackRevisionFor(v, v.Pods[len(v.Pods)-1])
		rt.Equal(t, name, hasFallback, c.want == hold.Delete)
		rt.Equal(t, name+": if it is gated", hold.ActionFor(v, v.Pods[len(v.Pods)-1]), c.want)
	}
}

func partition(at int) string {
	return fmt.Sprintf("{spec: {updateStrategy: {rollingUpdate: {partition: %d}}}}", at)
}

func TestAStatefulSetsPodStandsInBelowAPartition(t *testing.T) {
	// h2 has passed, and h3 is held before every pod has h2. The user's partition is 1.
	interrupted := func() *rt.Workload {
		return held("StatefulSet").Pass("migrate").Deploy(3).Set(`strategy={"partition":1}`).Edit(partition(1e9))
	}
	serving := func() *rt.Workload { return interrupted().ReadyPod("web-2", "h2") }
	// h2 has failed, and h3 has passed.
	mended := func() *rt.Workload {
		return held("StatefulSet").Fail("migrate").Deploy(3).Pass("migrate").Set("hold=").Edit(partition(1))
	}
	firstFailed := func() *rt.Workload {
		return rt.New("StatefulSet", "web", "pre=migrate").Deploy(1).Fail("migrate").Deploy(2).Edit(partition(1))
	}
	for name, c := range map[string]struct {
		*rt.Workload
		pod, given, want string
	}{
		"only the pin keeps it old":      {serving(), "web-1", "h1", "h2"},
		"the update does not come up":    {interrupted().Pod("web-2", "h2"), "web-1", "h1", ""},
		"the update has no pod left":     {interrupted(), "web-1", "h1", ""},
		"the user keeps it old":          {serving(), "web-0", "h1", ""},
		"counted from the first ordinal": {serving().Edit("{spec: {ordinals: {start: 5}}}"), "web-5", "h1", ""},
		"it has the update":              {serving(), "web-1", "h2", ""},
		"it has the held template":       {serving(), "web-0", "h3", "h1"},
		"after a canary":                 {mended().Deploy(4).Pass("migrate"), "web-0", "h2", "h1"},
		"after one that went live":       {mended().Live().Deploy(4).Pass("migrate"), "web-0", "h2", "h3"},
		"none went live":                 {firstFailed().Pass("migrate").Deploy(3).Pass("migrate"), "web-0", "h1", "h2"},
		"it has a template that failed":  {mended(), "web-0", "h2", "h1"},
		"the same, above the partition":  {mended(), "web-1", "h2", ""},
		"it has one that passed":         {mended(), "web-0", "h1", ""},
		"one with no release yet":        {mended().Image(4).Revise(), "web-0", "h4", ""},
		"only the latest has passed":     {firstFailed().Pass("migrate"), "web-0", "h1", "h2"},
		"none has passed":                {firstFailed(), "web-0", "h1", ""},
	} {
		pod := release.Pod{Pod: &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: c.pod}}, Hash: c.given}
		var got string
		if revision, wanted := hold.FallbackRevisionFor(c.View(), pod); wanted {
			got = revision.Hash
		}
		rt.Equal(t, name, got, c.want)
	}
}
