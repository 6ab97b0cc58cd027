package harness

import (
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	steps  = "steps: [{setWeight: 50}]"
	routed = "stableService: stable, canaryService: canary, trafficRouting: {nginx: {stableIngress: web}}, "
)

// Strategies has a workload of each kind and strategy, with the pre task migrate. Some need ApplyServices.
func Strategies() map[string]Workload {
	all := map[string]Workload{
		"Deployment":          {},
		"Recreate":            {Spec: "strategy: {type: Recreate}"},
		"StatefulSet":         {Kind: "StatefulSet"},
		"ParallelStatefulSet": {Kind: "StatefulSet", Spec: "podManagementPolicy: Parallel"},
		"OnDeleteStatefulSet": {Kind: "StatefulSet", Spec: "updateStrategy: {type: OnDelete}"},
		"DaemonSet":           {Kind: "DaemonSet"},
		"OnDeleteDaemonSet":   {Kind: "DaemonSet", Spec: "updateStrategy: {type: OnDelete}"},
		"Canary":              {Kind: "Rollout"},
		"CanaryWithSteps":     {Kind: "Rollout", Spec: "strategy: {canary: {" + steps + "}}"},
		"RoutedCanary": {
			Kind: "Rollout", Spec: "strategy: {canary: {" + routed + "scaleDownDelaySeconds: 1, " + steps + "}}",
		},
		"BlueGreen": {
			Kind: "Rollout", Spec: "strategy: {blueGreen: {activeService: stable, scaleDownDelaySeconds: 1}}",
		},
	}
	for name, w := range all {
		w.Annotations = Pre("migrate")
		all[name] = w
	}
	return all
}

// ApplyServices creates what the Rollouts of Strategies route their traffic with.
func (s *Space) ApplyServices() {
	s.T.Helper()
	const service = "{apiVersion: v1, kind: Service, metadata: {name: %s}, spec: {selector: {app: web}, ports: " +
		"[{port: 80}]}}"
	s.Apply(fmt.Sprintf(service, "stable"), fmt.Sprintf(service, "canary"),
		`{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}, spec: {rules:
  [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: stable, port: {number: 80}}}}]}}]}}`)
}

// AwaitSelected waits until a Rollout's Service selects this pod hash.
func (s *Space) AwaitSelected(service, podHash string) {
	s.T.Helper()
	s.Await("the selector of service "+service, func() error {
		selected := s.Kubectl("get", "service", service, "-o", "jsonpath={.spec.selector.rollouts-pod-template-hash}")
		return Differ("its pod hash", selected, podHash)
	})
}

// Strategy returns the workload's whole strategy, as JSON.
func (s *Space) Strategy(w Workload) string {
	s.T.Helper()
	return s.Field(w, ".spec.strategy}{.spec.updateStrategy")
}

// Evict asks for a pod's eviction.
func (s *Space) Evict(pod *corev1.Pod) {
	s.T.Helper()
	Check(s.T, s.Client.SubResource("eviction").Create(s.T.Context(), pod, &policyv1.Eviction{}))
}

// Scale sets the replicas as an autoscaler does, and returns once just so many pods of this image exist and are ready.
func (s *Space) Scale(w Workload, tag, replicas int) {
	s.T.Helper()
	s.Kubectl("scale", w.Target(), fmt.Sprint("--replicas=", replicas))
	s.Await(fmt.Sprintf("%d pods of image %d", replicas, tag), func() error {
		pods := s.Pods(w, tag)
		return Differ("pods, and ready ones", []int{len(pods), len(pods.Ready())}, []int{replicas, replicas})
	})
}

// Ungated returns how many of the workload's pods of one image may run.
func (s *Space) Ungated(w Workload, tag int) int {
	s.T.Helper()
	pods := s.Pods(w, tag)
	return len(pods) - len(pods.Gated())
}

// DeletePods returns once these pods are gone. kubectl's own wait goes by name, and can hang on a StatefulSet's pod.
func (s *Space) DeletePods(pods ...corev1.Pod) {
	s.T.Helper()
	for _, pod := range pods {
		s.Kubectl("delete", "pod", pod.Name, "--wait=false")
		s.Await("pod "+pod.Name+" to go", func() error {
			var now corev1.Pod
			err := s.Get(pod.Name, &now)
			return errors.Join(client.IgnoreNotFound(err), Differ("it is there", now.UID == pod.UID, false))
		})
	}
}
