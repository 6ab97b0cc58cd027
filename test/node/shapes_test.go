package node

import (
	"fmt"
	"os"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// shape is a kind of chart that others write, with the objects that move it to Bookend.
type shape struct {
	// members are the chart's workloads in a version. The first has the migration's image, whose tag is that version.
	members func(version int) []h.Workload
	// more is the rest of the chart, and ours what is applied before the chart is installed.
	more func(s *h.Space, version int) []string
	ours func(s *h.Space) []string
}

// failing is the version whose migration fails.
const failing = 3

func appOf(spec string) string {
	return `apiVersion: bookend.dev/v1alpha1
kind: App
metadata: {name: shop, annotations: {bookend.dev/done-after: post}}
spec: {selector: {matchLabels: {tier: app}}, ` + spec + "}"
}

func copyOf(s *h.Space, name, more string) string {
	return fmt.Sprintf("job: {fromWorkload: {name: %s}, command: [sh, -c, %q], %s}", name, s.Script(), more)
}

func inApp(kind, name string, tag int) h.Workload {
	return h.Workload{Kind: kind, Name: name, Tag: tag, Labels: "tier: app"}
}

func nothingMore(*h.Space, int) []string { return nil }

var shapes = map[string]shape{
	// One workload, with a task for the install, one before an upgrade, and one after it that cannot be undone.
	"Gateway": {
		members: func(version int) []h.Workload {
			return []h.Workload{{Tag: version, Annotations: map[string]string{
				"pre": "bootstrap, migrate", "post": "finish", "done-after": "post",
			}}}
		},
		more: nothingMore,
		ours: func(s *h.Space) []string {
			return []string{
				h.TaskManifest("bootstrap", s.Job(), "causes: [install]"), h.TaskManifest("migrate", s.Job(), "after: [bootstrap]"),
				h.TaskManifest("finish", s.Job(), "irreversible: true"),
			}
		},
	},
	// Members that share an image, and a migration that needs the chart's own database and service account.
	"Scheduler": {
		members: func(version int) []h.Workload {
			return []h.Workload{inApp("", "scheduler", version), inApp("StatefulSet", "worker", version)}
		},
		more: func(*h.Space, int) []string {
			return []string{
				h.Workload{Kind: "StatefulSet", Name: "db", Tag: 9}.YAML(),
				"apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: migrator}",
			}
		},
		ours: func(s *h.Space) []string {
			return []string{
				appOf("pre: [db, migrate], post: [finish]"), h.TaskManifest("db", "wait: {for: [{kind: StatefulSet, name: db}]}"),
				h.TaskManifest("migrate", copyOf(s, "scheduler", "patch: {spec: {serviceAccountName: migrator}}"), "after: [db]"),
				h.TaskManifest("finish", s.Job()),
			}
		},
	},
	// A migration on another image, which changes with each version and does its work in an init container.
	"Engine": {
		members: func(version int) []h.Workload {
			return []h.Workload{inApp("", "frontend", version), inApp("", "history", version)}
		},
		more: func(s *h.Space, version int) []string {
			image := lab.Busybox(version + 5)
			return []string{"---\n" + h.TaskManifest("migrate",
				fmt.Sprintf(`job: {template: {spec: {containers: [{name: done, image: %q,
  command: ["true"]}], initContainers: [{name: schema, image: %[1]q, command: [sh, -c, %q]}]}}}`, image, s.Script()))}
		},
		ours: func(s *h.Space) []string {
			return []string{appOf("pre: [migrate], post: [finish]"), h.TaskManifest("finish", s.Job())}
		},
	},
	// Two images with a migration each, in order, and workloads that cannot be annotated.
	"Tracker": {
		members: func(version int) []h.Workload {
			return []h.Workload{
				inApp("", "web", version), inApp("", "cron", version), inApp("", "api", version+5),
				inApp("", "consumer", version+5),
			}
		},
		more: nothingMore,
		ours: func(s *h.Space) []string {
			return []string{
				appOf("pre: [bootstrap, migrate], post: [finish]"), h.TaskManifest("bootstrap", copyOf(s, "api", "")),
				h.TaskManifest("migrate", copyOf(s, "web", ""), "after: [bootstrap]"),
				h.TaskManifest("finish", copyOf(s, "web", "")),
			}
		},
	},
	// A plain Job whose name changes in each version.
	"Forge": {
		members: func(version int) []h.Workload {
			return []h.Workload{inApp("", "web", version), inApp("", "sidekiq", version)}
		},
		more: func(s *h.Space, version int) []string {
			return []string{fmt.Sprintf(`apiVersion: batch/v1
kind: Job
metadata: {name: migrations-%d, labels: {does: migrate}}
spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never, containers: [{name: rake, image: %q,
  command: [sh, -c, %q],
  env: [{name: BOOKEND_CONTEXT, value: '{"namespace": %q, "task": "migrate", "image": %[2]q}'}]}]}}}`,
				version, lab.Busybox(version), s.Script(), s.Name)}
		},
		ours: func(s *h.Space) []string {
			return []string{
				appOf("pre: [migrate], post: [finish]"), h.TaskManifest("finish", s.Job()),
				h.TaskManifest("migrate", "wait: {for: [{kind: Job, selector: {matchLabels: {does: migrate}}}]}"),
			}
		},
	},
}

// upgrade has Helm deploy a version, and returns what Helm printed and its exit code.
func (x shape) upgrade(c chart, version int) (string, int) {
	c.T.Helper()
	manifests := x.more(c.Space, version)
	for _, w := range x.members(version) {
		manifests = append(manifests, w.YAML())
	}
	h.Check(c.T, os.WriteFile(c.dir+"/templates/all.yaml", []byte(strings.Join(manifests, "\n---\n")), 0o600))
	helm := c.Background("helm", "upgrade", "--install", "shop", c.dir, "-n", c.Name, "--wait")
	call := c.Call("migrate")
	h.Equal(c.T, "the migration's image", call.Image, lab.Busybox(version))
	for _, w := range x.members(version) {
		h.Equal(c.T, "new pods of "+w.Target()+" before the migration", c.Ungated(w, w.Tag), 0)
	}
	if version == failing {
		call.Exit(1, "column exists\n")
	} else {
		call.Exit(0)
		c.Call("finish").Exit(0)
	}
	code := c.AwaitExit(helm)
	return helm.Output(), code
}

func TestAChartOfEachShapeIsInstalledUpgradedAndRolledBack(t *testing.T) {
	for name, x := range shapes {
		t.Run(name, func(t *testing.T) {
			c := newChart(t, "helm", false)
			c.Manual("migrate")
			c.Always("bootstrap", 0)
			c.Apply(x.ours(c.Space)...)
			for version := 1; version < failing; version++ {
				out, code := x.upgrade(c, version)
				h.Equal(t, "Helm's exit code, after "+out, code, 0)
			}
			out, code := x.upgrade(c, failing)
			h.Equal(t, "Helm's exit code", code, 1)
			h.Contains(t, out, "pre task migrate failed")
			h.Contains(t, c.Bookend(0, "logs", x.members(failing)[0].Target()), "column exists")
			h.Equal(t, "migrations", c.Runs("migrate"), failing)

			// Helm brings a chart's own Job back, and nothing waits for it.
			c.Always("migrate", 0)
			c.run("", "helm", "rollback", "shop", "2", "-n", c.Name, "--wait")
			for _, w := range x.members(2) {
				h.Equal(t, "the causes", fmt.Sprint(c.AwaitState(w, failing+1, "Succeeded").Status.Causes), "[rollback]")
				c.AwaitReady(w, w.Tag, 1)
			}
			h.Equal(t, "post tasks", c.Runs("finish"), 2)
		})
	}
}
