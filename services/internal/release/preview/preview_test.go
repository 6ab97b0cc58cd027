package preview_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	"github.com/bookend-dev/bookend/services/internal/release/preview"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func summary(p preview.Release) string {
	lines := []string{fmt.Sprint(p.Causes, p.NoRelease)}
	for _, t := range p.Tasks {
		line := fmt.Sprintf("%s %d %s (%s) %s%s", t.Phase, t.Step, t.Name, t.From, t.Lock, t.Note)
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(append(lines, p.Problems...), "; ")
}

func installed(settings ...string) *rt.Workload { return rt.Deployment(settings...).Install() }

func TestAPreviewSaysWhatWouldRunAndWhyOthersWouldNot(t *testing.T) {
	for _, c := range []struct {
		w    *rt.Workload
		want string
	}{
		{
			installed("post=smoke", "pre=seed,migrate", "review", "alert").Image(2),
			"[image]; pre 1 review (ClusterTask, enforced); pre 2 migrate (Task, listed); pre 3 seed (Task, listed); " +
				"post 1 smoke (Task, listed); on-failure 1 alert (ClusterTask, attached)",
		},
		{installed("pre=migrate"), "[]its template is unchanged"},
		{installed("pre=migrate:never").Image(2), "[]the change would be refused; annotation bookend.dev/pre"},
		{installed("pre=migrate").Deploy(2).Image(1), "[rollback]; pre 0 migrate (Task, listed) it runs only for install"},
		{installed("pre=migrate").Act("skip --next").Image(2), "pre 0 migrate (Task, listed) it is Skipped already"},
		{rt.Deployment("pre=absent"), "; pre task absent: there is no Task or ClusterTask of that name"},
		{rt.Deployment("pre=probe"), "; pre task probe: parameter url is missing"},
		{rt.Deployment("pre=large"), "; pre task large: when: no such key"},
		{rt.Deployment("pre=large").Edit("{metadata: {labels: {large: 'no'}}}"), "pre 0 large (Task, listed) its condition"},
		{rt.Deployment("pre=hours"), "pre 1 hours (Task, listed) the window is closed until"},
		{rt.Deployment("pre=pair,alter"), "group sre or dba, not the deployer; pre 1 alter (Task, listed) db"},
		{rt.Canary("pause.3=ask", "pause.1=confirm").Install().Image(2), "pause.1 1 confirm (Task, listed); pause.3 1 ask"},
		{rt.Canary("post=smoke", "pause.1=ask"), "does not pause in its first release; post 1 smoke"},
		{rt.Canary("pre=migrate", "pause.1=ask").Deploy(1).Image(2), "pause.1 1 ask"},
		{
			installed("post=smoke", "rollback=true").Deploy(2).Live().Fail("smoke").RollBack(1).Live().Image(2),
			"the change would be refused; release #2 (app:2) was rolled back",
		},
	} {
		before := c.w.History.Head().DeepCopy()
		got, _ := preview.OfWorkload(c.w.View(), c.w.Plan(), c.w.Now)
		rt.Contains(t, "the preview", summary(got), c.want)
		rt.Equal(t, "the latest release afterwards", c.w.History.Head(), before)
	}
}

func TestABarredTemplateIsRefusedEvenDuringAnotherRelease(t *testing.T) {
	w := installed("post=smoke", "rollback=true").Deploy(2).Live().Fail("smoke").RollBack(1).Live().Deploy(3)
	got, _ := preview.OfWorkload(w.Image(2).View(), w.Plan(), w.Now)
	rt.Equal(t, "the outcome", got.NoRelease, "the change would be refused")
	rt.Contains(t, "the problem", got.Problems[0], "release #2 (app:2) was rolled back")
}

func TestAnAppsTasksArePreviewedOnceForAllItsMembers(t *testing.T) {
	v := app.View{App: app.From(rt.YAML[v1alpha1.App]("{metadata: {name: shop, uid: shop}, spec: {pre: [migrate]}}"))}
	key := workload.Key{Namespace: "shop", Kind: "App", Name: "shop"}
	v = v.PlanFrom(rt.Catalog(), "blocking")
	rt.Contains(t, "with no member", summary(preview.OfApp(key, v, rt.Start)), "no member would start")
	for _, w := range []*rt.Workload{
		rt.New("Deployment", "api", "app=shop").Install().Image(2), rt.Deployment("app=shop"),
	} {
		member := app.Workload{View: w.View()}
		_, member.History = preview.OfWorkload(w.View(), w.Plan(), w.Now)
		v.Workloads = append(v.Workloads, member)
	}
	rt.Equal(t, "with two", summary(preview.OfApp(key, v, rt.Start)), "[image install]; pre 1 migrate (Task, listed)")
}

func TestANewRolloutPausesIfItAdoptsPods(t *testing.T) {
	w := rt.Canary("pause.1=ask")
	v := w.View()
	v.Orphans = true
	got, _ := preview.OfWorkload(v, w.Plan(), w.Now)
	rt.Contains(t, "the preview", summary(got), "pause.1 1 ask")
	v.Orphans, v.Revisions = false, workload.Revisions{{Hash: "adopted", Replicas: 1}}
	got, _ = preview.OfWorkload(v, w.Plan(), w.Now)
	rt.Contains(t, "once it has adopted them", summary(got), "pause.1 1 ask")
}
