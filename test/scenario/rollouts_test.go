package scenario

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

const twoPauses = "strategy: {canary: {steps: [{setWeight: 25}, {pause: {}}, {setWeight: 50}, {pause: {}}]}}"

func service(name string) string {
	return "{apiVersion: v1, kind: Service, metadata: {name: " + name +
		"}, spec: {selector: {app: web}, ports: [{port: 80}]}}"
}

func setStatus(s *h.Space, w h.Workload, status string) {
	s.T.Helper()
	s.Kubectl("patch", w.Target(), "--subresource=status", "--type=merge", "-p", `{"status":`+status+`}`)
}

func canary(s *h.Space) h.Workload {
	s.T.Helper()
	s.Task("first")
	s.Task("second")
	web := h.Workload{
		Kind: "Rollout", Replicas: 4, Spec: twoPauses,
		Annotations: map[string]string{"pause.1": "first", "pause.3": "second"},
	}
	s.Install(web)
	s.Deploy(web.WithTag(2))
	return web
}

func TestACanaryPromotesStepByStep(t *testing.T) {
	s := parallel(t)
	web := canary(s)
	first := s.Call("first")
	h.Equal(t, "step and canaries", []string{
		s.Field(web, ".status.currentStepIndex"), fmt.Sprint(len(s.Pods(web, 2))),
	}, []string{"1", "1"})
	first.Exit(0)
	second := s.Call("second")
	h.Equal(t, "step and canaries", []string{
		s.Field(web, ".status.currentStepIndex"), fmt.Sprint(len(s.Pods(web, 2))),
	}, []string{"3", "2"})
	second.Exit(0)

	s.AwaitReady(web, 2, 4)
	events := s.AwaitEvents(web, 2, subject.RolloutStepped, subject.RolloutPaused,
		subject.TaskSucceeded, subject.RolloutResumed,
		subject.RolloutPaused, subject.TaskSucceeded, subject.RolloutPromoted, subject.ReleaseLive, subject.ReleaseSucceeded)
	var weights []int32
	for _, e := range events.Typed(subject.RolloutWeighted) {
		weights = append(weights, e.Data.GetRollout().GetWeight())
	}
	h.Equal(t, "weights", weights, []int32{25, 50, 100})
}

func TestACanaryAbortsWhenItsSecondPauseFailsAndRetriesOnlyThat(t *testing.T) {
	s := parallel(t)
	web := canary(s)
	s.Call("first").Exit(0)
	s.Call("second").Exit(1)
	s.AwaitState(web, 2, "Failed", "pause.3 task second failed")
	s.AwaitField(web, ".status.abort", "true")
	s.AwaitReady(web, 1, 4)
	s.AwaitReady(web, 2, 0)
	s.AwaitEvents(web, 2, subject.ReleaseFailed, subject.RolloutAborted)

	s.Bookend(0, "retry", web.Target())
	s.Call("second").Exit(0)
	s.AwaitState(web, 2, "Succeeded")
	h.Equal(t, "runs", []int{s.Runs("first"), s.Runs("second")}, []int{1, 2})
}

func TestAnUnlistedPauseIsLeftAloneAndAnAbortCanBeRetried(t *testing.T) {
	s := parallel(t)
	web := h.Workload{Kind: "Rollout", Replicas: 2, Spec: "strategy: {canary: {steps: [{setWeight: 50}, {pause: {}}]}}"}
	s.Install(web)
	s.Deploy(web.WithTag(2))
	s.AwaitState(web, 2, "Deploying", "CanaryPauseStep")

	setStatus(s, web, `{"abort":true}`)
	s.AwaitState(web, 2, "Failed", "aborted")
	s.AwaitReady(web, 2, 0)
	setStatus(s, web, `{"abort":false}`)
	s.AwaitState(web, 2, "Deploying", "CanaryPauseStep")
	setStatus(s, web, `{"pauseConditions":null}`)
	s.AwaitEvents(web, 2, subject.RolloutAborted, subject.RolloutRetried, subject.ReleaseSucceeded)
}

func TestALateResultNeitherPromotesNorAbortsAnotherRevision(t *testing.T) {
	for name, code := range map[string]int{"pass": 0, "failure": 1} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			web := canary(s)
			late := s.Call("first")
			s.Deploy(web.WithTag(3))
			s.AwaitState(web, 2, "Superseded")

			late.Exit(code)
			h.Equal(t, "image", s.Call("first").Image, lab.Busybox(3))
			h.Equal(t, "step and abort", s.Field(web, ".status.currentStepIndex}{.status.abort"), "1")

			// The same result again, as a redelivery would bring it.
			result := s.AwaitEvents(web, 2, subject.TaskRecorded).Results()[0]
			body, err := result.Encode()
			h.Check(t, errors.Join(err, s.Conn.Publish(result.Subject.String(), body)))
			s.Bookend(0, "skip", web.Target())
			s.Call("second")
			h.Equal(t, "step and abort", s.Field(web, ".status.currentStepIndex}{.status.abort"), "3")
		})
	}
}

func TestBlueGreenSwitchesOnlyAfterPrePromotion(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	s.Task("preview")
	s.Apply(service("active"))
	active := func() string {
		return s.Kubectl("get", "service/active", "-o", "jsonpath={.spec.selector.rollouts-pod-template-hash}")
	}
	web := h.Workload{
		Kind: "Rollout", Replicas: 2, Annotations: map[string]string{"pre": "migrate", "pre-promotion": "preview"},
		Spec: "strategy: {blueGreen: {activeService: active, autoPromotionEnabled: false, scaleDownDelaySeconds: 1}}",
	}
	s.Install(web, "migrate")
	blue, old, own := active(), s.AwaitReady(web, 1, 2), s.Strategy(web)

	s.Deploy(web.WithTag(2))
	migrate := s.Call("migrate")
	s.AwaitHeld(web, 2)
	h.Equal(t, "strategy", s.Strategy(web), own)
	migrate.Exit(0)
	s.Call("preview").Exit(1)
	s.AwaitField(web, ".status.abort", "true")
	h.Equal(t, "active", active(), blue)
	h.Equal(t, "old pods", s.Pods(web, 1).Ready().UIDs(), old.UIDs())

	s.Deploy(web.WithTag(3))
	s.Call("migrate").Exit(0)
	preview := s.Call("preview")
	h.Equal(t, "active", active(), blue)
	preview.Exit(0)
	s.AwaitState(web, 3, "Succeeded")
	h.Equal(t, "active", active(), preview.PodHash)
}

func TestATrafficRoutedCanaryKeepsItsOwnLimits(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	s.Apply(service("stable"), service("canary"),
		"{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules: "+
			"[{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: stable, port: {number: 80}}}}]}}]}}")
	web := h.Workload{
		Kind: "Rollout", Replicas: 4, Annotations: h.Pre("migrate"),
		Spec: "strategy: {canary: {stableService: stable, canaryService: canary, trafficRouting: {nginx: {stableIngress: " +
			"web}}, steps: [{setWeight: 50}]}}",
	}
	s.Install(web, "migrate")
	old := s.AwaitReady(web, 1, 4)
	s.Deploy(web.WithTag(2))
	call := s.Call("migrate")
	s.AwaitHeld(web, 2)
	h.Equal(t, "pin", s.Field(web, ".spec.strategy.canary.maxUnavailable"), "")
	h.Equal(t, "old pods", s.Pods(web, 1).Ready().UIDs(), old.UIDs())
	call.Exit(0)
	s.AwaitState(web, 2, "Succeeded")
}

func TestARolloutsFailedFirstReleaseStaysHeldUntilAFix(t *testing.T) {
	for name, strategy := range map[string]string{
		"canary": twoPauses, "blue-green": "strategy: {blueGreen: {activeService: active, autoPromotionEnabled: false}}",
		"routed canary": h.Strategies()["RoutedCanary"].Spec,
	} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			s.Task("migrate")
			s.Apply(service("active"))
			s.ApplyServices()
			web := h.Workload{Kind: "Rollout", Replicas: 4, Spec: strategy, Annotations: h.Pre("migrate")}
			s.Deploy(web)
			s.Call("migrate").Exit(1)
			failed := "replicaset/web-" + s.AwaitState(web, 1, "Failed").Status.PodHash
			s.AwaitField(web, h.StatusPath, "Failed")
			s.AwaitHeld(web, 1)
			generation := func() string { return s.Kubectl("get", failed, "-o", "jsonpath={.metadata.generation}") }
			whileHeld := generation()

			s.Deploy(web.WithTag(2))
			s.Call("migrate").Exit(0)
			s.AwaitState(web, 2, "Succeeded")
			s.AwaitField(web, ".status.promoteFull", "")
			h.Equal(t, "pods of the failed image", len(s.Pods(web, 1)), 0)
			// Even a gated pod would be one that runs if the pod webhook fails.
			h.Equal(t, "the generation of the failed ReplicaSet, which a resize would raise", generation(), whileHeld)
		})
	}
}

func TestAWorkloadRefChangeIsOneReleaseOfTheRollout(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	source, web := h.Workload{}, h.Workload{Kind: "Rollout"}
	template := func(tag int) string {
		return strings.Replace(source.WithTag(tag).YAML(), "replicas: 1", "replicas: 0", 1)
	}
	s.Apply("{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web, annotations: {bookend.dev/pre: "+
		"migrate}}, spec: {replicas: 4, "+
		"selector: {matchLabels: {app: web}}, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}, strategy: "+
		"{canary: {}}}}", template(1))
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
	old, before := s.AwaitReady(web, 1, 4), len(s.Releases(source))

	s.Apply(template(2))
	call := s.Call("migrate")
	h.Equal(t, "kind and image", []string{call.Kind, call.Image}, []string{"Rollout", lab.Busybox(2)})
	s.AwaitHeld(web, 2)
	h.Equal(t, "old pods", s.Pods(web, 1).Ready().UIDs(), old.UIDs())
	call.Exit(0)
	s.Bookend(0, "wait", web.Target())
	h.Equal(t, "releases", []int{len(s.Releases(web)), len(s.Releases(source))}, []int{2, before})
	h.Equal(t, "strategy", s.Field(web, ".spec.strategy"), `{"canary":{}}`)
}

func TestAnExperimentsPodsWaitForThePreTasks(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	s.Apply("{apiVersion: argoproj.io/v1alpha1, kind: AnalysisTemplate, metadata: {name: check}, spec: {metrics: " +
		"[{name: job, provider: {job: " +
		"{spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: check}]}}}}}}]}}")
	web := h.Workload{Kind: "Rollout", Annotations: h.Pre("migrate"), Spec: "strategy: {canary: {steps: [" +
		"{experiment: {duration: 1s, templates: [{name: trial, specRef: canary}]}}, {analysis: {templates: " +
		"[{templateName: check}]}}]}}"}
	s.Install(web, "migrate")
	// Argo rewrites an experiment step, and so owns the steps.
	_, err := s.TryKubectl(web.WithTag(2).YAML(), "apply", "--server-side", "--force-conflicts", "-f", "-")
	h.Check(t, err)
	call := s.Call("migrate")
	h.Equal(t, "pods", len(s.AwaitHeld(web, 2)), 0)
	// A promotion by hand starts the experiment early.
	s.AwaitField(web, ".status.pauseConditions[0].reason", "CanaryPauseStep")
	setStatus(s, web, `{"pauseConditions":null}`)
	s.Await("the experiment", func() error { return h.Lacks(s.Kubectl("get", "replicasets"), "trial") })
	h.Equal(t, "running pods", s.Ungated(web, 2), 0)

	call.Exit(0)
	s.AwaitEvents(web, 2, subject.RolloutExperimented, subject.RolloutAnalysed, subject.ReleaseSucceeded)
}

func TestAFailedDeploymentStaysHeldWhenARolloutRefersToIt(t *testing.T) {
	s := parallel(t)
	s.Task("migrate")
	source, web := h.Workload{Annotations: h.Pre("migrate")}, h.Workload{Kind: "Rollout"}
	s.Install(source, "migrate")
	s.Deploy(source.WithTag(2))
	s.Call("migrate").Exit(1)
	s.AwaitState(source, 2, "Failed")

	s.Apply(`{apiVersion: argoproj.io/v1alpha1, kind: Rollout, metadata: {name: web}, spec: {strategy: {canary: {}},
  selector: {matchLabels: {app: web}}, workloadRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`)
	s.AwaitState(web, 1, "Failed", "deployment/web failed: pre task migrate failed")
	s.AwaitField(web, h.StatusPath, "Failed")
	h.Equal(t, "running pods of the failed image", s.Ungated(web, 2), 0)
	s.AwaitReady(source, 1, 1)

	s.Bookend(0, "retry", source.Target())
	s.Call("migrate").Exit(0)
	s.AwaitState(web, 1, "Succeeded")
}
