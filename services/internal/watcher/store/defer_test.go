package store

import (
	"strconv"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

func TestTheDelayFollowsTheMovingReleases(t *testing.T) {
	type status = v1alpha1.ReleaseStatus
	held, deploying := status{State: v1alpha1.StateHeld}, status{State: v1alpha1.StateDeploying}
	superseded := status{State: v1alpha1.StateHeld, Ended: "superseded"}
	for name, c := range map[string]struct {
		releases int
		steps    []status
		later    time.Duration
		want     time.Duration
	}{
		"none":                   {want: minDelay},
		"ten":                    {releases: 10, steps: []status{held}, want: 2 * minDelay},
		"ten with two steps":     {releases: 10, steps: []status{held, deploying}, want: 2 * minDelay},
		"a burst":                {releases: 200, steps: []status{held}, want: maxDelay},
		"a lull in a burst":      {releases: 200, steps: []status{held}, later: maxDelay - time.Second, want: maxDelay},
		"a burst that is stuck":  {releases: 200, steps: []status{held}, later: maxDelay, want: minDelay},
		"a burst that succeeded": {releases: 200, steps: []status{held, {State: v1alpha1.StateSucceeded}}, want: minDelay},
		"a superseded burst":     {releases: 200, steps: []status{held, superseded}, want: minDelay},
	} {
		var p pace
		start := time.Unix(1e9, 0)
		for n := range c.releases {
			for _, s := range c.steps {
				p.noteStep(&v1alpha1.Release{ObjectMeta: metav1.ObjectMeta{UID: types.UID(strconv.Itoa(n))}, Status: s}, start)
			}
		}
		if got := p.delay(start.Add(c.later)); got != c.want {
			t.Errorf("%s: the delay is %v, want %v", name, got, c.want)
		}
	}
}
