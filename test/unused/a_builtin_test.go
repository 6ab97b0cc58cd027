package unused

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	corev1 "k8s.io/api/core/v1"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestBuiltInKindsOnAClusterWithNoCRDs(t *testing.T) {
	s := world.SpaceWith(t, nil)
	const nowhere = "nodeSelector: {no: where}"
	hpa := func(name, more string) string {
		return fmt.Sprintf("{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: %s, %s}, "+
			"spec: {maxReplicas: 3, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: %[1]s}}}", name, more)
	}
	var owner corev1.ServiceAccount
	h.Check(t, s.Get("default", &owner))
	web := h.Workload{}
	s.Apply(web.YAML(), zero(h.Workload{Name: "idle"}), zero(h.Workload{Kind: "StatefulSet", Name: "idle"}),
		h.Workload{Kind: "StatefulSet", Name: "db"}.YAML(),
		h.Workload{Kind: "DaemonSet", Name: "idle", Pod: nowhere}.YAML(), h.Workload{Kind: "DaemonSet", Name: "agent"}.YAML(),
		zero(h.Workload{Kind: "ReplicaSet", Name: "orphan"}), h.Workload{Kind: "ReplicaSet", Name: "serving"}.YAML(),
		job("done", ""), job("waiting", nowhere),
		zero(h.Workload{Name: "by-hand"}), hpa("by-hand", ""),
		zero(h.Workload{Name: "knative", Labels: "serving.knative.dev/revision: r"}),
		zero(h.Workload{Name: "scaled"}),
		hpa("scaled", fmt.Sprintf("ownerReferences: [{apiVersion: v1, kind: ServiceAccount, name: default, uid: %s, "+
			"controller: true}]", owner.UID)),
		zero(h.Workload{Name: "hidden", Labels: "kor/used: 'True'"}), h.Workload{Name: "marked",
			Labels: "kor/used: 'false'"}.YAML())
	s.AwaitReady(web, 1, 1)
	// This leaves a ReplicaSet with no pods, as rollback history.
	s.Deploy(web.WithTag(2))
	s.AwaitReady(web, 1, 0)
	awaitFlagged(s,
		"DaemonSet/idle Deployment/by-hand Deployment/idle Deployment/marked Job/done ReplicaSet/orphan StatefulSet/idle")
	awaitFlagged(s, "Job/done StatefulSet/idle", "Jobs, sts,")

	out := s.Bookend(0, "unused", "rollouts,at,cat")
	h.Equal(t, "output", out,
		"notice: the cluster lacks the CRDs of Argo Rollouts, so those kinds are left out\nNothing unused was found.\n")
	h.Contains(t, s.Bookend(0, "unused", "--include-crds"), "the CRDs of Bookend",
		"it is scaled to zero", "it runs on no node")
	h.Contains(t, s.Bookend(1, "unused", "pods"), `"pods" is not one of`)
}

func TestFiltersAndFormats(t *testing.T) {
	s, other := world.SpaceWith(t, nil), world.SpaceWith(t, nil)
	s.Apply(zero(h.Workload{Name: "a", Labels: "team: shop"}),
		zero(h.Workload{Name: "b", Labels: "team: search, keep: 'yes'"}), zero(h.Workload{Name: "c"}))
	other.Apply(zero(h.Workload{Name: "elsewhere"}))
	for flag, want := range map[string]string{
		"--include-labels=team = shop,":     "Deployment/a",
		"--exclude-labels=keep, team=shop,": "Deployment/c",
		"--older-than=1d":                   "",
		"--newer-than=1H":                   "Deployment/a Deployment/b Deployment/c",
		"--exclude-namespaces=" + s.Name:    "",
	} {
		h.Equal(t, flag, strings.Join(flagged(s, flag), " "), want)
	}
	both := h.CLI(t, 0, "unused", "-n", s.Name+", "+other.Name, "--group-by=resource", "-o=yaml")
	h.Contains(t, both, "Deployment:\n", "name: elsewhere", "name: a")
	h.Equal(t, "findings", strings.Count(both, "reason:"), 4)
	h.Contains(t, s.Bookend(1, "unused", "--include-labels=a b"), "--include-labels")
	h.Contains(t, s.Bookend(1, "unused", "--dry-run"), "need --delete")
}

func TestDeleteAsksAndChecksAgain(t *testing.T) {
	s := world.SpaceWith(t, nil)
	for _, name := range []string{"a", "b", "c", "d"} {
		s.Apply(zero(h.Workload{Name: name}))
		s.Kubectl("rollout", "status", "deployment/"+name)
	}
	left := func() string { return s.Kubectl("get", "deployments", "-o", "jsonpath={.items[*].metadata.name}") }
	h.Contains(t, s.Bookend(0, "unused", "--delete", "--dry-run"), "Would delete Deployment "+s.Name+"/a")
	h.Contains(t, s.Bookend(1, "unused", "--delete"), "the input ended with no answer")
	h.Equal(t, "left", left(), "a b c d")

	answers := filepath.Join(t.TempDir(), "answers")
	h.Check(t, syscall.Mkfifo(answers, 0o600))
	cli := s.Background("sh", "-c", `exec bookend unused -n "$0" --delete <"$1"`, s.Name, answers)
	keyboard, err := os.OpenFile(answers, os.O_WRONLY, 0)
	h.Check(t, err)
	defer keyboard.Close()
	s.AwaitOutput(cli, "/a? [y/N]")
	// While the person thinks, one comes into use and another is only edited.
	s.Kubectl("scale", "deployment/a", "--replicas=1")
	s.Kubectl("label", "deployment/b", "team=shop")
	fmt.Fprint(keyboard, "y\ny\n\n YES \r\n")
	h.Equal(t, "exit code", s.AwaitExit(cli), 0)
	h.Contains(t, cli.Output(), "Left Deployment "+s.Name+"/a", "Left Deployment "+s.Name+"/b",
		"Deleted Deployment "+s.Name+"/d")
	h.Equal(t, "left", left(), "a b c")

	s.Bookend(0, "unused", "--delete", "--no-interactive")
	h.Equal(t, "left", left(), "a")
}
