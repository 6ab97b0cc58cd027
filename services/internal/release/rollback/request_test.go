package rollback_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/merge"
)

// object returns a Deployment with this image and environment, and with these fields in its metadata.
func object(tag int, env, metadata string) workload.Workload {
	return rt.Deployment().Edit(fmt.Sprintf(`{metadata: {%s},
  spec: {template: {spec: {containers: [{name: app, image: "app:%d", env: [%s]}]}}}}`,
		metadata, tag, env)).Around.Workload
}

func request(t *testing.T, old, next workload.Workload) rollback.Request {
	t.Helper()
	atomic, err := merge.AtomicFields(next.Template())
	if err != nil {
		t.Fatal(err)
	}
	return rollback.Request{Old: old, Next: next, FieldManager: "tool", Atomic: atomic}
}

func lastApplied(tag int, env string) string {
	return fmt.Sprintf(`annotations: {%s: '{"spec":{"template":{"spec":{"containers":`+
		`[{"name":"app","image":"app:%d","env":[%s]}]}}}}'}`, corev1.LastAppliedConfigAnnotation, tag, env)
}

var first, second = lastApplied(1, ""), lastApplied(2, "")

// states returns the record of a server-side apply that has these fields in its container.
func states(fields string) string {
	return fmt.Sprintf(`managedFields: [{manager: tool, operation: Apply,
  fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:containers": {'k:{"name":"app"}': {%s}}}}}}}]`, fields)
}

const (
	image         = `"f:image": {}`
	imageAndOld   = image + `, "f:env": {'k:{"name":"OLD"}': {".": {}, "f:name": {}, "f:value": {}}}`
	imageAndEmpty = image + `, "f:ports": {}`
	imageAndList  = image + `, "f:env": {}`
)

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
		"client-side":                   {first, first, old + "," + added, true},
		"server-side":                   {states(image), states(image), added + "," + old, true},
		"with an empty field":           {states(image), states(imageAndEmpty), old + "," + added, true},
		"the first, server-side":        {"", states(image), old + "," + added, true},
		"after the good manifest":       {states(imageAndOld), states(image), old + "," + added, true},
		"a fix after the good manifest": {states(imageAndOld), states(imageAndOld), old + "," + added, false},
		"a fix that states the field":   {first, second, old + "," + added, false},
		"the same, server-side":         {states(image), states(imageAndOld), old + "," + added, false},
		"a tool that leaves no record":  {managed("Update", "a"), managed("Update", "a"), old + "," + added, false},
		"a value of neither template":   {first, first, added + ",{name: OLD, value: c}", false},
		"without a value of the failed": {first, first, old, false},
	} {
		r := request(t, object(1, old, c.was), object(2, c.env, c.now))
		rt.Equal(t, name, r.Repeats(bad), c.repeats)
	}
}

func TestTheFailedManifestIsKnownEvenIfItChangesNothing(t *testing.T) {
	const old = "{name: OLD, value: a}"
	good, newImage, noEnv := lastApplied(1, `{"name":"OLD","value":"a"}`), lastApplied(2, ""), lastApplied(1, "")
	for name, c := range map[string]struct {
		was, now string
		failed   workload.Workload
		asks     bool
	}{
		"a patch from before the rollback": {newImage, newImage, object(2, "", ""), true},
		"beside another tool's field":      {newImage, newImage, object(2, old, ""), true},
		"it only removed a field":          {noEnv, noEnv, object(1, "", ""), true},
		"the same, server-side":            {states(image), states(image), object(1, "", ""), true},
		"it stated the list as null":       {states(image), states(imageAndList), object(1, "", ""), true},
		"the good manifest":                {newImage, good, object(2, "", ""), false},
		"the good one, server-side":        {states(image), states(image), object(2, old, ""), false},
		"after an image set by hand":       {good, good, object(2, old, ""), false},
		"after a field removed by hand":    {good, good, object(1, "", ""), false},
		"a tool that leaves no record":     {managed("Update", "a"), managed("Update", "a"), object(1, "", ""), false},
	} {
		r := request(t, object(1, old, c.was), object(1, old, c.now))
		rt.Equal(t, name, r.StillAsksFor(c.failed.Template()), c.asks)
	}
}

func TestAnAtomicFieldOfTheGoodManifestIsNoLeftover(t *testing.T) {
	with := func(args string) workload.Workload {
		return rt.Deployment().Edit(fmt.Sprintf(`{metadata: {%s},
  spec: {template: {spec: {containers: [{name: app, image: "app:1", args: [%s]}]}}}}`,
			states(image+`, "f:args": {}`), args)).Around.Workload
	}
	r := request(t, with("a, b"), with("a, b"))
	rt.Equal(t, "the failed one dropped one, and all",
		[]bool{r.StillAsksFor(with("a").Template()), r.StillAsksFor(with("").Template())}, []bool{false, false})
}

func TestOnlyTheDeployToolSaysWhichTemplateItWants(t *testing.T) {
	for name, c := range map[string]struct {
		was, now string
		want     bool
	}{
		"an apply":                 {first, second, true},
		"an edit beside one":       {first, first, false},
		"the manager of the image": {managed("Update", "image"), "", true},
		"its next manager":         {"", managed("Apply", "image"), true},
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
