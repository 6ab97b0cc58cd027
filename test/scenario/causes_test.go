package scenario

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	batchv1 "k8s.io/api/batch/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestReapplyingLabellingScalingAndRestartAtAreNoRelease(t *testing.T) {
	for _, kind := range []string{"Deployment", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Task("migrate", "causes: [install, image, config, restart, rollback]")
			web := h.Workload{Kind: kind, Replicas: 2, Annotations: h.Pre("migrate")}
			s.Install(web, "migrate")

			s.Deploy(web)
			s.Kubectl("label", web.Target(), "team=shop")
			for i, replicas := range []int{5, 0, 2} {
				s.Kubectl("scale", web.Target(), fmt.Sprintf("--replicas=%d", replicas))
				s.AwaitReady(web, 1, replicas)
				s.AwaitEvents(web, 1, slices.Repeat([]subject.Type{subject.WorkloadScaled}, i+1)...)
			}
			if kind == "Rollout" {
				before := s.Pods(web, 1).UIDs()
				s.Await("the restart", func() error {
					s.Kubectl("patch", web.Target(), "--type=merge", "-p",
						fmt.Sprintf(`{"spec":{"restartAt":%q}}`, time.Now().UTC().Format(time.RFC3339)))
					return h.Differ("same pods", slices.Equal(before, s.Pods(web, 1).UIDs()), false)
				})
				s.AwaitReady(web, 1, 2)
			}

			// The next real change is the second release, so there was none between.
			s.Deploy(web.WithTag(2))
			h.Equal(t, "image", s.Call("migrate").Image, lab.Busybox(2))
			s.AwaitState(web, 2, "Held")
			h.Equal(t, "releases and runs", []int{len(s.Releases(web)), s.Runs("migrate")}, []int{2, 2})
		})
	}
}

func TestAnInitImageOrOneEnvValueIsARelease(t *testing.T) {
	s := parallel(t)
	version := func(initTag int, value string) h.Workload {
		return h.Workload{
			Pod:       fmt.Sprintf("initContainers: [{name: init, image: %q}]", lab.Busybox(initTag)),
			Container: "env: [{name: A, value: " + value + "}]",
		}
	}
	s.Install(version(1, "first-secret"))
	s.Deploy(version(2, "first-secret"))
	h.Equal(t, "causes", s.AwaitState(h.Workload{}, 2, "Succeeded").Status.Causes, []v1alpha1.Cause{"image"})
	s.Deploy(version(2, "second-secret"))
	h.Equal(t, "causes", s.AwaitState(h.Workload{}, 3, "Succeeded").Status.Causes, []v1alpha1.Cause{"config"})
	s.Kubectl("rollout", "restart", "deployment/web")
	h.Equal(t, "causes", s.AwaitState(h.Workload{}, 4, "Succeeded").Status.Causes, []v1alpha1.Cause{"restart"})

	s.AwaitEvents(h.Workload{}, 4, subject.ReleaseStarted, subject.ReleasePassed, subject.ReleaseLive,
		subject.ReleaseSucceeded)
	h.Check(t, s.Events().Gap())
	told := s.Bookend(0, append([]string{"events", "-o", "json"}, s.NATSFlags...)...) + s.Kubectl("get",
		"releases.bookend.dev", "-o", "json")
	h.Equal(t, "an environment value is told", strings.Contains(told, "-secret"), false)
}

func TestARecreatedWorkloadInheritsNoPass(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Kubectl("delete", web.Target(), "--cascade=foreground")

	s.Deploy(web)
	call := s.Call("migrate")
	h.Equal(t, "causes", call.Causes, []string{"install"})
	s.AwaitHeld(web, 1)
	s.AwaitEvents(web, 1, subject.WorkloadDeleted)
	s.Await("the old Release to go", func() error { return h.Differ("Releases", len(s.Releases(web)), 1) })
}

func TestARestartDoesNotSmuggleInAFailedImage(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Always("migrate", 1)
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Failed")

	s.Kubectl("rollout", "restart", web.Target())
	h.Equal(t, "causes", s.AwaitState(web, 3, "Failed").Status.Causes, []v1alpha1.Cause{"image", "restart"})
	s.AwaitHeld(web, 2)
	s.AwaitReady(web, 1, 1)
}

func TestAnUndoIsARollbackAndIsNotHeld(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	s.Task("tell", "causes: [rollback]")
	web := h.Workload{Annotations: h.Pre("migrate, tell")}
	s.Always("migrate", 0)
	s.Install(web)
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Succeeded")

	s.Kubectl("rollout", "undo", web.Target())
	call := s.Call("tell")
	h.Equal(t, "causes", call.Causes, []string{"rollback"})
	s.AwaitReady(web, 1, 1)
	call.Exit(0)
	s.AwaitState(web, 3, "Succeeded")
	s.AwaitField(web, h.StatusPath, "Succeeded")
	h.Equal(t, "migrations", s.Runs("migrate"), 2)
}

func TestEditsWhilePausedAreOneRelease(t *testing.T) {
	s := parallel(t)
	web := h.Workload{}
	s.Install(web)
	s.Kubectl("rollout", "pause", web.Target())
	s.Deploy(web.WithTag(2))
	s.Deploy(web.WithTag(3))
	s.Kubectl("rollout", "resume", web.Target())
	h.Equal(t, "image", s.AwaitState(web, 2, "Succeeded").Spec.Template.Images[0].Image, lab.Busybox(3))
}

func TestTenReleasesAreKept(t *testing.T) {
	s := parallel(t)
	web := h.Workload{}
	for i := range int32(12) {
		web.Container = fmt.Sprintf("env: [{name: STEP, value: '%d'}]", i)
		s.Deploy(web)
		s.AwaitState(web, i+1, "Succeeded")
	}
	s.Await("the oldest to go", func() error { return h.Differ("oldest", s.Releases(web)[0].Spec.Number, 3) })
	h.Equal(t, "Releases", len(s.Releases(web)), 10)
}

func TestLongNamesWithDotsGiveDistinctJobsAndSubjects(t *testing.T) {
	s := parallel(t)
	task := strings.Repeat("t.", 126) + "t"
	s.JobTask(task)
	longest := 253
	if os.Getenv("LAB_KUBERNETES") != "" {
		// The oldest controller does not shorten a ReplicaSet's name to make room for the hash.
		longest -= 11
	}
	stem := strings.Repeat(strings.Repeat("n", 20)+".", 12)[253-longest:]
	var subjects []string
	for _, name := range []string{stem + "a", stem + "b"} {
		h.Equal(t, "length", len(name), longest)
		w := h.Workload{Name: name, Annotations: h.Pre(task)}
		s.Deploy(w)
		result := s.AwaitEvents(w, 1, subject.TaskSucceeded, subject.ReleasePassed).Results()[0]
		h.Equal(t, "tokens", len(strings.Split(result.Subject.String(), ".")), 11)
		subjects = append(subjects, result.Subject.String())
	}
	var jobs batchv1.JobList
	s.List(&jobs)
	h.Equal(t, "Jobs and subjects", []int{len(jobs.Items), len(slices.Compact(subjects))}, []int{2, 2})
}

func TestAnotherSpellingOfTheTemplateIsNoRelease(t *testing.T) {
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Task("migrate")
			web := h.Workload{Kind: kind, Annotations: h.Pre("migrate"), Container: "resources: {limits: {memory: 64Mi}}"}
			s.Install(web, "migrate")

			web.Container = "resources: {limits: {memory: '67108864'}}"
			s.Deploy(web)
			s.Bookend(0, "wait", web.Target())
			s.AwaitReady(web, 1, 1)

			// The next real change is the second release, so there was none between.
			s.Deploy(web.WithTag(2))
			h.Equal(t, "image", s.Call("migrate").Image, lab.Busybox(2))
			h.Equal(t, "causes", s.AwaitState(web, 2, "Held").Status.Causes, []v1alpha1.Cause{"image"})
		})
	}
}
