package node

import (
	"regexp"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestAnOldTemplateThatLosesWhatItNeedsIsNamedEverywhere(t *testing.T) {
	for name, c := range map[string]struct {
		h.Workload
		prune               []string
		need, kubeletsWords string
	}{
		"AKeyOfASecret": {
			h.Workload{Container: "env: [{name: URL, valueFrom: {secretKeyRef: {name: old, key: url}}}]"},
			[]string{"patch", "secret/old", "-p", `{"data": {"url": null}}`}, "key url of Secret old", "find key url in Secret",
		},
		"AConfigMap": {
			h.Workload{
				Kind: "StatefulSet", Pod: "volumes: [{name: old, configMap: {name: old}}]",
				Container: "volumeMounts: [{name: old, mountPath: /old}]",
			},
			[]string{"delete", "configmap/old"}, "ConfigMap old", `configmap "old" not found`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			create := func() {
				s.Apply("{apiVersion: v1, kind: ConfigMap, metadata: {name: old}}",
					"{apiVersion: v1, kind: Secret, metadata: {name: old}, data: {url: YQ==}}")
			}
			doctor := func(code int) string { return s.Bookend(code, append([]string{"doctor"}, s.NATSFlags...)...) }
			create()
			s.Task("migrate")
			web := h.Workload{Kind: c.Kind, Tag: 2, Annotations: h.Pre("migrate")}
			c.Annotations = web.Annotations
			s.Always("migrate", 0)
			s.ApplyTogether(c.YAML())
			s.AwaitState(web, 1, "Succeeded")
			s.Always("migrate", 1)
			h.Contains(t, s.ApplyTogether(web.YAML()), "Warning: keep ", " old until this release has passed")
			s.AwaitState(web, 2, "Failed")
			s.Kubectl(c.prune...)
			h.Contains(t, doctor(2), c.need+" is gone")

			s.DeletePods(s.Pods(web, 1)...)
			told := s.AwaitEvents(web, 2, subject.ReleaseEndangered).Typed(subject.ReleaseEndangered)
			h.Contains(t, told[0].Data.GetMessage(), c.kubeletsWords)
			h.Contains(t, s.Bookend(0, "status", web.Target()), "Danger:", c.kubeletsWords)
			s.AwaitEvent("ReleaseEndangered")
			metrics, err := world.Watcher.Metrics(t.Context())
			h.Check(t, err)
			h.Equal(t, "the gauge is above 0", regexp.MustCompile(`endangered_workloads [1-9]`).MatchString(metrics), true)

			create()
			s.AwaitReady(web, 1, 1)
			s.AwaitRelease(web, 2, func(r *v1alpha1.ReleaseStatus) error { return h.Differ("danger", r.Danger, "") })
		})
	}
}
