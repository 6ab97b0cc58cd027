package rollback_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/rollback"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/merge"
)

// version is a Deployment's image, its environment, and what its writers have recorded.
type version struct {
	tag           int
	env, metadata string
}

func (v version) of(kind string) workload.Workload {
	return rt.New(kind, "web").Edit(fmt.Sprintf(`{metadata: {%s},
  spec: {template: {spec: {containers: [{name: app, image: "app:%d", env: [%s]}]}}}}`,
		v.metadata, v.tag, v.env)).Around.Workload
}

const (
	old, flag  = `{"name":"OLD","value":"a"},`, `{"name":"FLAG","value":"on"},`
	sumA, sumB = `{"name":"SUM","value":"a"},`, `{"name":"SUM","value":"b"},`
	image      = `"f:image": {}, "f:name": {}`
	reloader   = "reloader"
)

func variable(name string) string {
	return `"f:env": {'k:{"name":"` + name + `"}': {".": {}, "f:name": {}, "f:value": {}}}`
}

func entry(manager, operation, fields string) string {
	return fmt.Sprintf(`{manager: %s, operation: %s,
  fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:containers": {'k:{"name":"app"}': {%s}}}}}}},`,
		manager, operation, fields)
}

// applied is the record of a server-side apply that states these fields of the container.
func applied(fields string, others ...string) string {
	return "managedFields: [" + entry("tool", "Apply", fields) + strings.Join(others, "") + "]"
}

// lastApplied is the record of a client-side apply.
func lastApplied(tag int, env string) string {
	return fmt.Sprintf(`annotations: {%s: '{"spec":{"template":{"spec":{"containers":`+
		`[{"name":"app","image":"app:%d","env":[%s]}]}}}}'}`,
		corev1.LastAppliedConfigAnnotation, tag, strings.TrimSuffix(env, ","))
}

func TestARequestRepeatsAFailedTemplateOnlyIfNothingThatIsDeployedDiffers(t *testing.T) {
	plain, helm := applied(image), "managedFields: ["+entry("tool", "Update", image)+"]"
	reloaded := applied(image, entry(reloader, "Update", variable("SUM")))
	for name, c := range map[string]struct {
		failed, live, asked version
		repeats             bool
	}{
		"the same":                    {version{2, flag, ""}, version{1, "", plain}, version{2, flag, plain}, true},
		"a fix without the new flag":  {version{2, flag, ""}, version{1, "", plain}, version{2, "", plain}, false},
		"a fix without the new image": {version{2, flag, ""}, version{1, "", plain}, version{1, flag, plain}, false},
		"a fix with another variable": {version{2, "", ""}, version{1, "", helm}, version{2, flag, helm}, false},
		"a fix of the order": {
			version{2, flag + old, ""}, version{1, "", plain}, version{2, old + flag, plain}, false,
		},

		"beside what the rollback left": {version{2, "", ""}, version{1, old, plain}, version{2, old, plain}, true},
		"with `env: null`": {
			version{2, "", ""}, version{1, old, plain}, version{2, old, applied(image + `, "f:env": {}`)}, true,
		},
		"a fix that states it": {
			version{2, "", ""}, version{1, old, plain}, version{2, old, applied(image + "," + variable("OLD"))}, false,
		},
		"client-side": {
			version{2, "", ""}, version{1, old, lastApplied(2, "")}, version{2, old, lastApplied(2, "")}, true,
		},
		"its fix": {
			version{2, "", ""}, version{1, old, lastApplied(2, "")}, version{2, old, lastApplied(2, old)}, false,
		},
		"a tool with no record": {version{2, "", ""}, version{1, old, helm}, version{2, old, helm}, true},

		"after a reloader's first checksum": {
			version{2, "", ""}, version{1, sumA, reloaded}, version{2, sumA, reloaded}, true,
		},
		"after its next":       {version{2, sumA, ""}, version{1, sumB, reloaded}, version{2, sumB, reloaded}, true},
		"that was rolled back": {version{2, sumA, ""}, version{1, "", reloaded}, version{2, "", reloaded}, true},
		"a new checksum":       {version{1, sumA, ""}, version{1, "", reloaded}, version{1, sumB, reloaded}, false},
	} {
		r := rollback.Request{
			Old: c.live.of("Deployment"), Next: c.asked.of("Deployment"), FieldManager: "tool", Typed: merge.Typed,
		}
		repeats, err := r.Repeats(c.failed.of("Deployment").Template())
		rt.Equal(t, name, err, nil)
		rt.Equal(t, name, repeats, c.repeats)
	}
}

func TestARolloutsListsHaveNothingLeftOver(t *testing.T) {
	const whole = `managedFields: [{manager: tool, operation: Apply,
  fieldsV1: {"f:spec": {"f:template": {"f:spec": {"f:containers": {}}}}}}]`
	r := rollback.Request{
		Old: version{1, old, whole}.of("Rollout"), Next: version{2, old, whole}.of("Rollout"), FieldManager: "tool",
		Typed: merge.Typed,
	}
	repeats, err := r.Repeats(version{2, "", ""}.of("Rollout").Template())
	rt.Equal(t, "a fix that brings a variable back", repeats || err != nil, false)
}

func TestARestartChangesNoTemplate(t *testing.T) {
	changes := func(w *rt.Workload) bool {
		return rollback.Request{Old: rt.Deployment().Around.Workload, Next: w.Around.Workload}.ChangesTemplate()
	}
	rt.Equal(t, "a restart, and an image",
		[]bool{changes(rt.Deployment().Restart()), changes(rt.Deployment().Image(2))}, []bool{false, true})
}

func TestOnlyTheDeployToolSaysWhichTemplateItWants(t *testing.T) {
	for name, c := range map[string]struct {
		was, now string
		want     bool
	}{
		"an apply of another manifest":     {lastApplied(2, ""), lastApplied(1, ""), true},
		"a patch from before the rollback": {lastApplied(2, ""), lastApplied(2, ""), false},
		"the manager of the image":         {applied(image), "", true},
		"its next manager":                 {"", applied(image), true},
		"that of another field":            {applied(variable("SUM")), "", false},
	} {
		r := rollback.Request{
			Old: version{1, "", c.was}.of("Deployment"), Next: version{1, "", c.now}.of("Deployment"), FieldManager: "tool",
		}
		rt.Equal(t, name, r.ComesFromDeployer(), c.want)
	}
}

func TestTheEditsOfAnEarlierBookendComeOut(t *testing.T) {
	const key, post, rolledBack = corev1.LastAppliedConfigAnnotation, "bookend.dev/post", "bookend.dev/rolled-back"
	for edited, want := range map[string]string{
		`{"metadata":{"annotations":{"bookend.dev/rolled-back":""}}}`:         `{"metadata":{"annotations":{}}}`,
		`{"metadata":{"annotations":{"bookend.dev/rolled-back":"","a":"b"}}}`: `{"metadata":{"annotations":{"a":"b"}}}`,
	} {
		obj := rt.Deployment("post=smoke\t").Around.Workload.Object()
		obj.GetAnnotations()[key] = edited
		rt.Equal(t, "with no rollback, they are the user's", rollback.HasOldEdits(obj), false)
		obj.GetAnnotations()[rolledBack] = "why"
		clean, found := rollback.WithoutOldEdits(obj)
		rt.Equal(t, "they are found", found, true)
		rt.Equal(t, "afterwards", clean, map[string]string{key: want, post: "smoke", rolledBack: "why"})
	}
}
