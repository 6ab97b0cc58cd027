package plan_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestATaskThatStillHasWhatItsWorkloadLeftIsExpectedToChange(t *testing.T) {
	const fromWorkload = "job: {fromWorkload: {}, command: [migrate]"
	for name, c := range map[string]struct {
		spec, version string
		want          bool
	}{
		"the old image":   {"job: {template: {spec: {containers: [{name: a, image: 'app:1'}]}}}", "", true},
		"the new image":   {"job: {template: {spec: {containers: [{name: a, image: 'app:2'}]}}}", "", false},
		"in a patch":      {fromWorkload + ", patch: {spec: {containers: [{name: app, image: 'app:1'}]}}}", "", true},
		"the old version": {fromWorkload + "}", "1", true},
		"the new version": {fromWorkload + "}", "2", false},
	} {
		w := rt.Deployment().InChart().Edit("{metadata: {labels: {version: '1'}}}").Deploy(1).Live()
		w.Define("migrate", c.spec).Catalog.Tasks[0].Labels = map[string]string{"version": c.version}
		w.Set("pre=migrate").Edit("{metadata: {labels: {version: '2'}}}").Deploy(2)
		rt.Equal(t, name, w.Plan().ExpectsDefinition(w.Status()), c.want)
		rt.Equal(t, name+": its definitions", len(w.Plan().ApplyObjects()), 1)
	}
}

func TestAJobHasFiveMinutesToStartAndAnHourToRun(t *testing.T) {
	limits := func(w *rt.Workload) string {
		request := w.Deploy(2).Typed(subject.TaskRequested)[0].Data.GetRequest()
		return fmt.Sprint(request.GetStartTimeout().AsDuration(), " ", request.GetTimeout().AsDuration())
	}
	rt.Equal(t, "by default", limits(rt.Deployment("pre=backup").Install()), "5m0s 1h5m0s")
	own := rt.Deployment("pre=backup").Install().Define("backup", "timeout: 2h, job: {fromWorkload: {}, command: [a]}")
	rt.Equal(t, "with a timeout", limits(own), "0s 2h0m0s")
}

func TestNoHeadersValueIsInAnEvent(t *testing.T) {
	const check = "metric: {url: 'http://a', query: up, min: 1, headers: [{name: Authorization, value: hunter2}]}"
	w := rt.Deployment("pre=migrate").Install().Define("migrate", check).Deploy(2)
	rt.Equal(t, "requests", len(w.Requested()), 1)
	for _, e := range w.Events {
		body, err := e.Encode()
		if err != nil || bytes.Contains(body, []byte("hunter2")) {
			t.Errorf("%v: %s", err, body)
		}
	}
}
