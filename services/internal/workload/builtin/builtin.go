// Package builtin has the kinds of workload that Kubernetes comes with.
package builtin

import (
	"encoding/json"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

const waitingForDeletes = "the old pods to be deleted, as the strategy is OnDelete"

// readControllerRevision leaves the hash to the caller, because each controller labels its pods in its own way.
func readControllerRevision(obj workload.Object) workload.Record {
	revision, _ := obj.(*appsv1.ControllerRevision)
	var patch struct {
		Spec struct {
			Template *corev1.PodTemplateSpec `json:"template"`
		} `json:"spec"`
	}
	if json.Unmarshal(revision.Data.Raw, &patch) != nil {
		return workload.Record{Number: revision.Revision}
	}
	return workload.Record{Number: revision.Revision, Template: patch.Spec.Template}
}
