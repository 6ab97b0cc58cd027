package fresh

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

// It must stay the first test: no other finds the cluster without Argo's CRDs.
func TestRolloutsComeAndGoWithNoRestartAndOtherKindsKeepWorking(t *testing.T) {
	grant := func(s *h.Space, groups string) {
		s.Apply("{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: watcher}, rules: "+
			"[{resources: ['*'], verbs: ['*'], apiGroups: "+
			"['', apps, batch, bookend.dev, coordination.k8s.io, admissionregistration.k8s.io, apiextensions.k8s.io, "+groups+
			"]}]}",
			"{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: watcher}, "+
				"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: watcher}, subjects: [{kind: User, "+
				"name: watcher}]}")
	}
	s := world.Space(t)
	grant(s, "argoproj.io")
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	h.Check(t, world.WriteKubeconfig(kubeconfig, "watcher"))
	start(t, "--kubeconfig="+kubeconfig)
	s.AwaitAdmission()
	s.Task("migrate")
	web, canary := h.Workload{Annotations: h.Pre("migrate")}, h.Workload{
		Kind: "Rollout", Name: "canary", Annotations: h.Pre("migrate"),
	}
	s.Release(web, 1)

	h.Check(t, world.InstallArgo(t.Context()))
	s.Release(canary, 1)

	grant(s, "")
	s.Release(web.WithTag(2), 2)
	// An open watch outlasts its permission, and a restart does not.
	world.Watcher.Stop()
	h.Up(t, world.Watcher)
	s.Release(web.WithTag(3), 3)
	h.Contains(t, fmt.Sprint(s.TryApply(canary.WithTag(2).YAML())), "cannot run this Rollout's tasks", "forbidden")
	s.Kubectl("delete", "pod", "-l", "app=canary")
	s.AwaitReady(canary, 1, 1)

	grant(s, "argoproj.io")
	s.Await("the permission", func() error { return s.TryApply(canary.WithTag(2).YAML()) })
	s.Release(canary.WithTag(2), 2)
	// The embedded server kept the events from before the restart.
	s.AwaitEvents(web, 1, subject.WorkloadCreated)
	h.Check(t, s.Events().Gap())
}
