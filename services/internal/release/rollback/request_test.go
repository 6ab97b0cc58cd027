package rollback_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// object returns a Deployment with this image and environment, and with these fields in its metadata.
func object(tag int, env, metadata string) workload.Workload {
	return rt.Deployment().Edit(fmt.Sprintf(`{metadata: {%s},
  spec: {template: {spec: {containers: [{name: app, image: "app:%d", env: [%s]}]}}}}`,
		metadata, tag, env)).Around.Workload
}

func lastApplied(template string) string {
	return fmt.Sprintf(`annotations: {%s: '{"spec":{"template":%s}}'}`, corev1.LastAppliedConfigAnnotation, template)
}

func managed(operation, field string) string {
	return fmt.Sprintf(`managedFields: [{manager: tool, operation: %s,
  fieldsV1: {"f:spec": {"f:template": {"f:%s": {}}}}}]`,
		operation, field)
}

func TestARequestAsksForABarredTemplateWhateverItsRestartTime(t *testing.T) {
	barred := rollback.Barred(rolledBack().History)
	asks := func(w *rt.Workload) bool { return rollback.Request{Next: w.Around.Workload}.AsksFor(barred) != nil }
	rt.Equal(t, "the same, restarted, and another",
		[]bool{asks(failed()), asks(failed().Restart()), asks(failed().Image(3))}, []bool{true, true, false})
}

func TestAManifestIsKnownAgainBesideWhatTheGoodTemplateLeft(t *testing.T) {
	const old, added = "{name: OLD, value: a}", "{name: NEW, value: b}"
	bad := object(2, added, "").Template()
	for name, c := range map[string]struct {
		was, now, env string
		repeats       bool
	}{
		"client-side":                   {lastApplied("1"), lastApplied("1"), old + "," + added, true},
		"server-side":                   {managed("Apply", "a"), managed("Apply", "a"), added + "," + old, true},
		"a fix that states the field":   {lastApplied("1"), lastApplied("2"), old + "," + added, false},
		"the same, server-side":         {managed("Apply", "a"), managed("Apply", "b"), old + "," + added, false},
		"a tool that leaves no record":  {managed("Update", "a"), managed("Update", "a"), old + "," + added, false},
		"a value of neither template":   {lastApplied("1"), lastApplied("1"), added + ",{name: OLD, value: c}", false},
		"without a value of the failed": {lastApplied("1"), lastApplied("1"), old, false},
	} {
		r := rollback.Request{Old: object(1, old, c.was), Next: object(2, c.env, c.now), FieldManager: "tool"}
		rt.Equal(t, name, r.Repeats(bad), c.repeats)
	}
}

func TestOnlyTheDeployToolSaysWhichTemplateItWants(t *testing.T) {
	for name, c := range map[string]struct {
		was, now string
		want     bool
	}{
		"an apply":                 {lastApplied("1"), lastApplied("2"), true},
		"an edit beside one":       {lastApplied("1"), lastApplied("1"), false},
		"the manager of the image": {managed("Update", "image"), "", true},
		"that of another field":    {managed("Update", "metadata"), "", false},
	} {
		r := rollback.Request{Old: object(1, "", c.was), Next: object(1, "", c.now), FieldManager: "tool"}
		rt.Equal(t, name, r.ComesFromDeployer(), c.want)
	}
}

func TestAPromptIsAddedOnceAndLeavesTheSettingsAsTheyWere(t *testing.T) {
	const key, post = corev1.LastAppliedConfigAnnotation, "bookend.dev/post"
	for applied, want := range map[string]string{
		`{"metadata":{"annotations":{}}}`:        `{"metadata":{"annotations":{"bookend.dev/rolled-back":""}}}`,
		`{"metadata":{"annotations":{"a":"b"}}}`: `{"metadata":{"annotations":{"bookend.dev/rolled-back":"","a":"b"}}}`,
	} {
		obj := rt.Deployment("post=smoke").Around.Workload.Object()
		obj.GetAnnotations()[key] = applied
		rollback.Prompt(obj, true)
		rollback.Prompt(obj, true)
		rt.Equal(t, "with it", obj.GetAnnotations(), map[string]string{key: want, post: "smoke\t"})
		rollback.Prompt(obj, false)
		rt.Equal(t, "without it", obj.GetAnnotations(), map[string]string{key: applied, post: "smoke"})
	}
}
