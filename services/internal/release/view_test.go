package release_test

import (
	"fmt"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func memory(amount string) string {
	return `{spec: {template: {spec: {containers: [{name: app, image: "app:1", resources: {limits: {memory: "` +
		amount + `"}}}]}}}}`
}

// withJSONDigestsOnly makes the Releases look as the first version of Bookend stored them.
func withJSONDigestsOnly(w *rt.Workload) *rt.Workload {
	for _, rel := range w.History {
		if stored := &rel.Spec.Template; stored.Digest == w.View().Digest {
			stored.JSONDigest = workload.JSONDigest(w.Around.Workload.Template())
		}
		rel.Spec.Template.Digest, rel.Spec.Template.ConfigDigest = "", ""
	}
	return w
}

func TestAReleaseIsCurrentWhileTheTemplateMeansTheSame(t *testing.T) {
	limited := func() *rt.Workload { return rt.Deployment().Edit(memory("64Mi")) }
	otherLibrary := withJSONDigestsOnly(upgrade())
	otherLibrary.History.Head().Spec.Template.JSONDigest = "from another encoding"
	const referring = "{spec: {workloadRef: {kind: Deployment, name: absent}}}"
	for name, c := range map[string]struct {
		*rt.Workload
		current, passed bool
	}{
		"no release":                  {rt.Deployment(), false, false},
		"held":                        {upgrade("pre=migrate"), true, false},
		"passed":                      {upgrade(), true, true},
		"ended":                       {upgrade().End(decide.EndUnmanaged), false, true},
		"another image":               {upgrade().Image(3), false, false},
		"an earlier image":            {upgrade().Image(1), false, true},
		"respelt":                     {limited().Deploy(1).Edit(memory("67108864")), true, true},
		"another amount":              {limited().Deploy(1).Edit(memory("64M")), false, false},
		"stored with no revision":     {withJSONDigestsOnly(limited().Begin()), true, false},
		"stored and respelt":          {withJSONDigestsOnly(limited().Deploy(1)).Edit(memory("67108864")), true, true},
		"stored by another library":   {otherLibrary, true, true},
		"its template cannot be read": {rt.Canary().Install().Edit(referring), false, false},
	} {
		rt.Equal(t, name+": current", c.View().Current(), c.current)
		rt.Equal(t, name+": passed", c.View().TemplateAdmitted(), c.passed)
	}
}

func TestPodHashIsThatOfTheTemplatesRevision(t *testing.T) {
	for want, w := range map[string]*rt.Workload{"h2": upgrade(), "h1": upgrade().Image(1), "": upgrade().Image(3)} {
		rt.Equal(t, "the hash", w.View().PodHash(), want)
	}
}

func TestTheControllersWordIsNotTakenForAnEarlierImagesRevision(t *testing.T) {
	const reports = `{metadata: {annotations: {rollout.argoproj.io/revision: "1"}},
  status: {observedGeneration: "0", currentPodHash: h1}}`
	for tag, want := range map[int]string{1: "h1", 2: ""} {
		w := rt.Canary().Install().Edit(reports).Image(tag)
		w.Around.Revisions[0].Whole = "changed by a webhook"
		rt.Equal(t, fmt.Sprint("image ", tag), w.View().PodHash(), want)
	}
}
