package lifecycle_test

import (
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func upgrade(settings ...string) *rt.Workload { return rt.Deployment(settings...).Install().Deploy(2) }

func TestNext(t *testing.T) {
	const (
		paused    = "{spec: {paused: true}}"
		referring = "{spec: {workloadRef: {kind: Deployment, name: absent}}}"
	)
	for name, c := range map[string]struct {
		*rt.Workload
		want lifecycle.Step
	}{
		"a new workload":               {rt.Deployment(), lifecycle.Start},
		"the same template":            {upgrade(), lifecycle.Continue},
		"a new template":               {upgrade().Image(3), lifecycle.Start},
		"back managed by Bookend":      {upgrade().End(decide.EndUnmanaged), lifecycle.Start},
		"a Release with no status":     {upgrade().Image(3).CreateRelease(), lifecycle.Begin},
		"an edit while paused":         {upgrade().Live().Edit(paused).Image(3), lifecycle.Continue},
		"paused, but with a revision":  {upgrade().Live().Edit(paused).Image(3).Revise(), lifecycle.Start},
		"paused during a release":      {upgrade().Edit(paused).Image(3), lifecycle.Start},
		"no template":                  {rt.Canary().Edit(referring), lifecycle.Wait},
		"no template, after a release": {rt.Canary().Install().Edit(referring), lifecycle.Continue},
	} {
		rt.Equal(t, name, lifecycle.Next(c.View()), c.want)
	}
}

func TestAtRest(t *testing.T) {
	for name, c := range map[string]struct {
		*rt.Workload
		want bool
	}{
		"succeeded":         {upgrade().Live(), true},
		"deploying":         {upgrade(), false},
		"failed":            {upgrade("pre=migrate").Fail("migrate"), false},
		"an attempt is out": {upgrade("post=smoke:non-blocking").Live(), false},
		"a new template":    {upgrade().Live().Image(3), false},
	} {
		rt.Equal(t, name, lifecycle.AtRest(c.View(), c.Now), c.want)
	}
}
