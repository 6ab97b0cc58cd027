package workload

import (
	"encoding/json"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
)

// Revision is a controller's record of one template: a ReplicaSet or a ControllerRevision.
type Revision struct {
	Name string
	UID  types.UID
	// Hash is as the revision's pods are labelled.
	Hash   string
	Digest string
	// Number rises each time the controller turns to a revision, a rollback included.
	Number int64
	// Images are those of the containers, in their order.
	Images []string
}

// Revisions are those of one workload.
type Revisions []Revision

// HashOf returns the hash of the revision that has this template, or nothing.
func (rs Revisions) HashOf(t *corev1.PodTemplateSpec) string {
	digest := Digest(t)
	var found Revision
	for _, r := range rs {
		if r.Digest == digest && r.Number >= found.Number {
			found = r
		}
	}
	return found.Hash
}

// Latest returns the revision that the controller turned to last.
func (rs Revisions) Latest() Revision {
	var latest Revision
	for _, r := range rs {
		if r.Number >= latest.Number {
			latest = r
		}
	}
	return latest
}

// ControllerRevisionTemplate returns the template that a StatefulSet's or DaemonSet's revision stores.
func ControllerRevisionTemplate(r *appsv1.ControllerRevision) (*corev1.PodTemplateSpec, error) {
	var patch struct {
		Spec struct {
			Template corev1.PodTemplateSpec `json:"template"`
		} `json:"spec"`
	}
	if err := json.Unmarshal(r.Data.Raw, &patch); err != nil {
		return nil, fmt.Errorf("read ControllerRevision %s: %w", r.Name, err)
	}
	return &patch.Spec.Template, nil
}
