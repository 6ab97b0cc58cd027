// Package argo holds all that Bookend knows of Argo Rollouts.
package argo

import (
	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// KindRollout is the name of the kind.
const KindRollout = "Rollout"

// Rollout is the kind's entry in the registry.
var Rollout = &workload.Kind{
	GroupVersionKind: rollouts.SchemeGroupVersion.WithKind(KindRollout),
	Resource:         "rollouts",
	ShortName:        "ro",
	AddToScheme:      rollouts.AddToScheme,
	New:              func() workload.Workload { return &rollout{Rollout: &rollouts.Rollout{}} },
	NewList:          func() workload.ObjectList { return &rollouts.RolloutList{} },
	Wrap:             workload.Wrapper(func(obj *rollouts.Rollout) workload.Workload { return &rollout{Rollout: obj} }),
	Revisions:        workload.ReplicaSets,
	ReadRevision:     readReplicaSet,
	AtomicLists:      true,
	Experiments: &workload.Experiments{
		GroupVersionKind: rollouts.SchemeGroupVersion.WithKind("Experiment"), HashLabel: hashLabel,
	},
}
