package lab

import (
	"context"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// removePod stands in for kwok's own stage, which deletes by name and answers its own deletion with another.
// That one can hit the pod that a StatefulSet has made in its place, again and again.
// This stage skips a deletion with no grace period, such as kwok's.
const removePod = `---
{apiVersion: kwok.x-k8s.io/v1alpha1, kind: Stage, metadata: {name: remove-pod}, spec: {
  resourceRef: {apiGroup: v1, kind: Pod}, next: {delete: true},
  selector: {matchExpressions: [{key: '.metadata.deletionGracePeriodSeconds | select(. > 0)', operator: Exists}]}}}`

func (c *Cluster) startSimNode(ctx context.Context) (err error) {
	plenty := corev1.ResourceList{
		"cpu": resource.MustParse("10000"), "memory": resource.MustParse("100Ti"), "pods": resource.MustParse("100000"),
	}
	if err := c.Client.Create(ctx, &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{
			Name: "lab", Labels: map[string]string{corev1.LabelHostname: "lab", corev1.LabelOSStable: "linux"},
		},
		Status: corev1.NodeStatus{Allocatable: plenty, Capacity: plenty},
	}); err != nil {
		return err
	}
	ownStage := filepath.Join(c.Dir, "remove-pod.yaml")
	if err := os.WriteFile(ownStage, []byte(removePod), 0o600); err != nil {
		return err
	}
	args := []string{
		"kwok", "--kubeconfig=" + c.Kubeconfig, "--manage-all-nodes", "--cidr=10.89.0.1/16",
		"--node-lease-duration-seconds=40", "--config=" + ownStage,
	}
	for _, stage := range []string{
		"node/fast/node-initialize", "node/heartbeat-with-lease/node-heartbeat-with-lease",
		"pod/fast/pod-ready", "pod/fast/pod-complete",
	} {
		args = append(args, "--config="+filepath.Join(os.Getenv(envKwok), "kustomize", "stage", stage+".yaml"))
	}
	c.Kwok, err = c.Spawn("kwok", args...)
	return err
}
