// Package builtin has the kinds of workload that Kubernetes comes with.
package builtin

import (
	"encoding/json"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

const waitingForDeletes = "the old pods to be deleted, as the strategy is OnDelete"

// plain is the part of workload.Workload for a kind that has its own template and no steps.
type plain struct{}

func (plain) Reference() *workload.Reference         { return nil }
func (plain) Resolve(workload.Object)                {}
func (plain) ReportedHash(workload.Revisions) string { return "" }
func (plain) Steps() workload.Steps                  { return workload.Steps{} }
func (plain) KeepsOldPods() bool                     { return false }
func (plain) SizeAnnotations() map[string]string     { return nil }
func (plain) SetStable(string)                       {}
func (plain) Steer(workload.Move)                    {}

func (plain) BelowPartition(string, workload.Strategy) bool { return false }

func noPauses(kind string, phase v1alpha1.Phase) error {
	return fmt.Errorf("%s%s needs an Argo Rollout: a %s has no pauses", v1alpha1.Prefix, phase, kind)
}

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
