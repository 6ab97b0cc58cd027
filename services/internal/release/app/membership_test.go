package app_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/app"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

func selecting(name, label string) v1alpha1.App {
	return *rt.YAML[v1alpha1.App](fmt.Sprintf(`{metadata: {name: %s, annotations: {bookend.dev/done-after: post}},
  spec: {pre: [migrate], selector: {matchLabels: {%s: "yes"}}}}`, name, label))
}

func TestAWorkloadIsInTheAppThatItNamesOrThatSelectsIt(t *testing.T) {
	apps := app.Apps{selecting("shop", "a"), selecting("cart", "b")}
	for settings, want := range map[string]string{
		"c":                 "",
		"a":                 "shop post",
		"a done-after=pods": "shop pods",
		"a app=Other":       "other",
		"a b":               "the Apps cart and shop select it, and it can be in only one",
		"a b app=cart":      "cart post",
	} {
		s := apps.SettingsOf(rt.Deployment(strings.Fields(settings)...).Around.Workload)
		rt.Contains(t, settings, strings.TrimSpace(s.App+" "+s.DoneAfter+rt.Message(s.Err)), want)
	}
	broken := selecting("shop", "a b")
	rt.Contains(t, "a selector that does not parse", rt.Message(app.From(&broken).Settings.Err), "spec.selector")
}

func TestASelectorIsWarnedOfWhatItShouldNotTakeIn(t *testing.T) {
	shop, cart := selecting("shop", "a"), selecting("cart", "b")
	db := rt.New("StatefulSet", "db", "a")
	db.Around.Workload.Template().Spec.Containers[0].Image = "example.com/bitnami/postgresql:16"
	var workloads []workload.Workload
	for _, w := range []*rt.Workload{db, rt.Deployment("a", "b"), rt.New("Deployment", "x", "a"),
		rt.New("Deployment", "z", "a")} {
		workloads = append(workloads, w.Around.Workload)
	}
	warnings := app.Apps{shop, cart}.Warnings(&shop, workloads)
	rt.Equal(t, "warnings", len(warnings), 2)
	rt.Contains(t, "the first", warnings[0], "another App also selects deployment/web,")
	rt.Contains(t, "the second", warnings[1], "App shop selects statefulset/db, which its tasks may need")
	rt.Contains(t, "a new App", app.LateWarnings(&shop, nil, workloads)[0],
		"comes after deployment/web, deployment/x, deployment/z, 1 more")
	rt.Equal(t, "one that selected them before", app.LateWarnings(&shop, &shop, workloads), nil)
}
