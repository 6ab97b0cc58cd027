package scenario

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

const imagePath = ".spec.template.spec.containers[0].image"

// rollingBack has the tasks migrate and smoke, and asks for rollback.
func rollingBack() h.Workload {
	return h.Workload{Annotations: map[string]string{"pre": "migrate", "post": "smoke", "rollback": "true"}}
}

// failSmoke installs the workload, and has the smoke test of image 2 fail.
func failSmoke(s *h.Space, w h.Workload, migration ...string) {
	s.T.Helper()
	s.Task("migrate", migration...)
	s.Task("smoke")
	s.Always("migrate", 0)
	s.Install(w, "smoke")
	s.Deploy(w.WithTag(2))
	s.Call("smoke").Exit(1)
}

func awaitWarning(s *h.Space, w h.Workload, number int32, parts ...string) *v1alpha1.Release {
	s.T.Helper()
	return s.AwaitRelease(w, number, func(r *v1alpha1.ReleaseStatus) error {
		return h.Lacks(strings.Join(r.Warnings, "\n"), parts...)
	})
}

func TestAFailedChecksumIsLeftForItsRevertToReplaceThePods(t *testing.T) {
	s := parallel(t)
	web := rollingBack()
	s.Task("migrate")
	s.Task("smoke")
	s.Always("migrate", 0)
	s.Install(web, "smoke")
	setChecksum := func(value string) {
		s.Kubectl("patch", web.Target(), "-p", `{"spec":{"template":{"metadata":{"annotations":{"checksum":`+value+`}}}}}`)
	}
	setChecksum(`"bad"`)
	s.Call("smoke").Exit(1)
	failed := awaitWarning(s, web, 2, "only a checksum changed")
	h.Equal(t, "it is rolled back", failed.Status.Reverted, false)
	s.Always("smoke", 0)
	setChecksum("null")
	h.Equal(t, "the pods stay", s.AwaitState(web, 3, "Succeeded").Status.PodHash == failed.Status.PodHash, false)
}

func TestArgoCDsDiffShowsAVersionThatWasRolledBackAndItsSyncIsRefused(t *testing.T) {
	s := parallel(t)
	web := rollingBack()
	failSmoke(s, web)
	s.AwaitState(web, 3, "Succeeded")
	apply := func(manager, dryRun string) (string, error) {
		return s.TryKubectl(web.WithTag(2).YAML(), "apply", "--server-side", "--force-conflicts", "-f", "-",
			"--field-manager="+manager, "--dry-run="+dryRun, "-o=jsonpath={"+imagePath+"}")
	}
	predicted, err := apply("argocd-controller", "server")
	h.Check(t, err)
	h.Contains(t, predicted, lab.Busybox(2))
	_, err = apply("argocd-controller", "none")
	h.Contains(t, fmt.Sprint(err), "was rolled back")
	_, err = apply("kubectl", "server")
	h.Contains(t, fmt.Sprint(err), "was rolled back")
	h.Equal(t, "the image", s.Field(web, imagePath), lab.Busybox(1))
}

func TestRetryAndSkipBringBackAVersionThatWasRolledBack(t *testing.T) {
	s := parallel(t)
	web := rollingBack()
	failSmoke(s, web)
	s.AwaitState(web, 3, "Succeeded")
	_, err := s.TryKubectl("", "set", "image", web.Target(), "app="+lab.Busybox(2))
	h.Contains(t, fmt.Sprint(err), "release #2 ("+lab.Busybox(2)+") was rolled back", "bookend retry deployment/web")
	h.Contains(t, s.Bookend(0, "retry", web.Target()), "The failed template returns", lab.Busybox(2))
	s.Call("smoke").Exit(1)
	s.AwaitState(web, 5, "Succeeded")
	h.Contains(t, withNATS(s, 0, "logs", web.Target()), "this shows #4")
	s.AwaitReady(web, 1, 1)

	// Another version is rolled back too, and both stay out.
	s.Deploy(web.WithTag(3))
	s.Call("smoke").Exit(1)
	s.AwaitState(web, 7, "Succeeded")
	h.Contains(t, fmt.Sprint(s.TryApply(web.WithTag(2).YAML())), "release #4 (")
	h.Contains(t, s.Bookend(0, "status"), "but release #6 ("+lab.Busybox(3))
	s.Bookend(0, "skip", web.Target())
	s.Bookend(0, "wait", web.Target())
	s.AwaitReady(web, 3, 1)
	s.AwaitField(web, h.RolledBackPath+"}{"+h.TrueGenerationPath, "")
	// Each return of the failed version is a step forward, and so migrates.
	h.Equal(t, "runs of migrate and smoke", []int{s.Runs("migrate"), s.Runs("smoke")}, []int{5, 4})
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}

func TestADismissedFailureNoLongerShowsAndItsTemplateStaysOut(t *testing.T) {
	s := parallel(t)
	web := rollingBack()
	web.Annotations["done-after"] = "post"
	failSmoke(s, web)
	s.AwaitState(web, 3, "Succeeded")
	s.AwaitField(web, `.status.conditions[?(@.type=="Stalled")].status`, "True")
	s.Bookend(2, "wait", web.Target())

	h.Contains(t, s.Bookend(0, "dismiss", web.Target()), "still refused")
	s.Bookend(0, "wait", web.Target())
	s.Kubectl("rollout", "status", web.Target())
	h.Contains(t, s.Bookend(1, "dismiss", web.Target()), "shows no failure")
	h.Contains(t, s.Bookend(1, "retry", web.Target()), "not Failed")
	h.Contains(t, fmt.Sprint(s.TryApply(web.WithTag(2).YAML())), "--release 2`")

	h.Contains(t, s.Bookend(0, "retry", web.Target(), "--release", "2"), "The failed template returns")
	s.Call("smoke").Exit(0)
	s.AwaitState(web, 4, "Succeeded")
	s.Deploy(web.WithTag(2))
	s.Bookend(0, append([]string{"replay", "--verify"}, s.NATSFlags...)...)
}

func TestNothingOfARollbackIsLeftInANamespaceThatLeaves(t *testing.T) {
	s := parallel(t)
	web := rollingBack()
	web.Annotations["done-after"] = "post"
	failSmoke(s, web)
	s.AwaitState(web, 3, "Succeeded")
	s.Kubectl("label", "namespace", s.Name, v1alpha1.EnabledLabel+"-")
	s.AwaitField(web, h.RolledBackPath+`}{.metadata.annotations.bookend\.dev/reason}{`+h.TrueGenerationPath, "")
	s.Deploy(web.WithTag(2))
}

func TestTheWholeTemplateComesBack(t *testing.T) {
	for name, w := range map[string]h.Workload{
		"Deployment":  {Spec: "revisionHistoryLimit: 0"},
		"StatefulSet": {Kind: "StatefulSet", Spec: "revisionHistoryLimit: 0"},
		"DaemonSet":   {Kind: "DaemonSet", Spec: "revisionHistoryLimit: 0"},
		"Rollout": {
			Kind: "Rollout", PodAnnotations: "role: stable",
			Spec: "revisionHistoryLimit: 0, strategy: {canary: {stableMetadata: {annotations: {role: stable}}}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.Task("smoke")
			// The good version is released before anything asks for rollback.
			s.Install(w)
			const template = ".spec.template.metadata}{" + imagePath
			good := s.Field(w, template)
			w.Tag, w.Annotations = 2, map[string]string{"post": "smoke", "rollback": "true"}
			s.Deploy(w)
			s.Call("smoke").Exit(1)
			s.AwaitState(w, 3, "Succeeded")
			h.Equal(t, "the template", s.Field(w, template), good)
		})
	}
}

func TestARollbackWhoseTemplateIsGoneWarnsTwice(t *testing.T) {
	s := parallel(t)
	s.Task("smoke")
	s.Always("smoke", 1)
	web := h.Workload{Spec: "revisionHistoryLimit: 0"}
	s.Install(web)
	web.Tag, web.Annotations = 2, map[string]string{"post": "smoke"}
	s.Deploy(web)
	s.AwaitState(web, 2, "Failed")

	web.Tag, web.Annotations["rollback"] = 3, "true"
	s.Await("admission's warning", func() error {
		out, _ := s.TryKubectl(web.YAML(), "apply", "--server-side", "--field-manager=test", "--dry-run=server", "-f", "-")
		return h.Lacks(out, "cannot be rolled back", "revisionHistoryLimit")
	})
	s.Deploy(web)
	awaitWarning(s, web, 3, "it is not rolled back", "is gone")
}

func TestNothingIsRolledBackAfterAnIrreversibleTask(t *testing.T) {
	s := parallel(t)
	web := rollingBack()
	failSmoke(s, web, "irreversible: true")
	h.Equal(t, "order", awaitWarning(s, web, 2, "task migrate is irreversible").Status.Order, "")
	s.AwaitReady(web, 2, 1)
}

func TestAtZeroReplicasPostTasksRunAndNothingIsRolledBack(t *testing.T) {
	s := parallel(t)
	s.Task("smoke")
	web := h.Workload{Annotations: map[string]string{"post": "smoke", "rollback": "true"}}
	s.Install(web, "smoke")
	s.Scale(web, 1, 0)
	s.Kubectl("set", "image", web.Target(), "app="+lab.Busybox(2))
	s.Call("smoke").Exit(1)
	h.Equal(t, "order", awaitWarning(s, web, 2, "no pod ran", "it is not rolled back").Status.Order, "")
}

func TestRollbackAlwaysReturnsFromPodsThatNeverComeUp(t *testing.T) {
	for _, kind := range []string{"Deployment", "StatefulSet", "Rollout"} {
		t.Run(kind, func(t *testing.T) {
			s := parallel(t)
			s.Kubectl("annotate", "namespace", s.Name, "bookend.dev/rollback=Always")
			web := h.Workload{Kind: kind}
			s.Install(web)
			web.Tag, web.Pod, web.Annotations = 2, "nodeSelector: {no: where}", map[string]string{"deploy-timeout": "10s"}
			s.Deploy(web)
			s.AwaitState(web, 2, "Failed", "not live after 10s", "no node takes pod")
			s.AwaitState(web, 3, "Succeeded")
			s.AwaitReady(web, 1, 1)
		})
	}
}

func TestARollbackStaysWithAWorkloadRef(t *testing.T) {
	s := parallel(t)
	s.Task("smoke")
	s.Always("smoke", 0)
	web := h.Workload{Kind: "Rollout"}
	referent := func(tag int) string {
		return strings.Replace(h.Workload{Tag: tag}.YAML(), "replicas: 1", "replicas: 0", 1)
	}
	s.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: Rollout,
  metadata: {name: web, annotations: {bookend.dev/post: smoke, bookend.dev/rollback: "true",
    bookend.dev/done-after: post}},
  spec: {workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}, strategy: {canary: {}}}}`, referent(1))
	s.AwaitState(web, 1, "Succeeded")
	s.Always("smoke", 1)
	s.Apply(referent(2))
	s.AwaitState(web, 3, "Succeeded")

	h.Contains(t, fmt.Sprint(s.TryApply(referent(2))), "was rolled back", "bookend retry rollout/web")
	s.AwaitField(web, ".status.phase", "Degraded")
	s.Apply(referent(1))
	s.AwaitField(web, ".status.phase", "Healthy")

	s.Apply(referent(3))
	s.AwaitState(web, 5, "Succeeded")
	s.AwaitField(web, ".status.phase", "Degraded")
	s.Bookend(0, "dismiss", web.Target())
	s.AwaitField(web, ".status.phase", "Healthy")
}
