package condition_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/condition"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func answer(holds bool, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(holds)
}

func TestWhenReadsEachFieldOfTheRelease(t *testing.T) {
	w := rt.Deployment("version=1.2", "deployers=ana\nci").Install().Deploy(2)
	release := condition.Release{
		Release: w.History.Head(), Labels: map[string]string{"tier": "gold"}, Params: map[string]string{"db": "orders"},
		Changed: func() []string { return []string{"spec.containers[app].image"} },
	}
	for expression, want := range map[string]string{
		`release.namespace + release.workload + release.kind == "shopwebDeployment"`: "true",
		`release.causes == ["image"] && release.version == "1.2"`:                    "true",
		`release.image == "app:2" && release.previousImage == "app:1"`:               "true",
		`release.images.app != release.previousImages["app"]`:                        "true",
		`release.replicas == 1 && release.deployer == "ci" && params.db == "orders"`: "true",
		`release.changed.exists(path, path.endsWith(".image"))`:                      "true",
		`release.changed.exists(p, p.matches("^spec.containers.*env"))`:              "false",
		`has(release.labels.team) || release.labels.?team.orValue("") != ""`:         "false",

		`release.labels.team == "a"`:     "no such key: team",
		`dyn(release.version)`:           "it gave string",
		`release.replicas >`:             "line 1, column 19: Syntax error",
		"true &&\n  release.replica > 0": "line 2, column 3: no such field",
		`release.replica > 0`:            "release.replicas, release.version",
		`release.replicas == "1"`:        "line 1, column 18: found no matching",
		`release.replicas`:               "it gives int, and must give true or",

		`release.changed.all(a, release.changed.all(b, release.changed.all(c, a + b != c)))`: "nest fewer loops",
	} {
		rt.Contains(t, expression, answer(condition.When(expression, release)), want)
	}
	rt.Contains(t, "checking", rt.Message(condition.CheckWhen("response.status == 200", nil)), "no such field")
}

func judge(expression string, r condition.Response) string {
	passIf, err := condition.CompilePassIf(expression, r.Params)
	if err != nil {
		return err.Error()
	}
	return answer(passIf.Holds(r))
}

func TestPassIfReadsTheReply(t *testing.T) {
	many := `"` + strings.Repeat("x", condition.MaxBody-2) + `"`
	for _, c := range []struct{ expression, body, want string }{
		{`response.json.ok`, `{"ok": true}`, "true"},
		{`response.json.ok`, `{"ok": "yes"}`, "it gave string"},
		{`response.json.ok`, `{}`, "no such key: ok"},
		{`response.json.ok`, `<html>secret`, "the reply is not JSON"},
		{`response.json.errors < 3 && response.json.errors == 2`, `{"errors": 2}`, "true"},
		{`response.json.version == release.version && params.x == release.image`, `{"version": "1.2"}`, "true"},
		{`response.status == 404 && response.body.contains("gone")`, "it is gone", "true"},
		{`response.body == ""`, strings.Repeat("x", condition.MaxBody+1), "more than 1048576 bytes"},
		{`response.status == 404`, strings.Repeat("x", condition.MaxBody+1), "true"},
		{`[1,2,3,4,5,6,7,8,9,0].all(n, !response.body.contains("y"))`, many, "cost limit exceeded"},
		{`response.status`, "", "it gives int"},
	} {
		rt.Contains(t, c.expression, judge(c.expression, condition.Response{
			Status: 404, Body: func() ([]byte, error) { return []byte(c.body), nil },
			Version: "1.2", Image: "app:2", Params: map[string]string{"x": "app:2"},
		}), c.want)
	}
	broken := condition.Response{Body: func() ([]byte, error) { return []byte("tr"), errors.New("reset") }}
	rt.Equal(t, "a reply that breaks off", judge("response.json", broken), "reset")
	rt.Contains(t, "a field of `when`", judge("release.replicas > 0", broken), "no such field")
}

func TestAPassIfJudgesTheStatusOnlyIfItReadsIt(t *testing.T) {
	for expression, want := range map[string]bool{
		"response.status < 500": true, "response.body != 'response.status'": false,
	} {
		passIf, err := condition.CompilePassIf(expression, nil)
		if err != nil {
			t.Fatal(err)
		}
		rt.Equal(t, expression, passIf.JudgesStatus(), want)
	}
}
