package hold

import (
	"bytes"
	"encoding/json"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// fields is a set of strategy fields.
type fields struct {
	strategyType, maxUnavailable, maxSurge, partition, autoPromotion bool
	// savedStrategy is set if the manifest has Bookend's annotation. It is then a copy, and states the pin.
	savedStrategy bool
}

// statedBy returns the fields that this request's manifest states, or that the same tool's last one did.
// A user who asks for the very value that the pin has changes nothing else that admission could see.
func statedBy(old, next workload.Object, fieldManager string) fields {
	var f fields
	const lastApplied = corev1.LastAppliedConfigAnnotation
	was, now := old.GetAnnotations()[lastApplied], next.GetAnnotations()[lastApplied]
	if was != now && fieldManager == "kubectl-client-side-apply" {
		f.add([]byte(was))
		f.add([]byte(now))
	}
	for _, obj := range []workload.Object{old, next} {
		if applied := workload.AppliedBy(obj, fieldManager); applied != nil {
			f.add(bytes.ReplaceAll(applied.GetRawBytes(), []byte(`"f:`), []byte(`"`)))
		}
	}
	if f.savedStrategy {
		return fields{}
	}
	return f
}

func (f *fields) add(manifest []byte) {
	type limits struct{ MaxUnavailable, MaxSurge, Partition, AutoPromotionEnabled json.RawMessage }
	type strategy struct {
		Type                             json.RawMessage
		RollingUpdate, Canary, BlueGreen limits
	}
	var m struct {
		Metadata struct{ Annotations map[string]json.RawMessage }
		Spec     struct{ Strategy, UpdateStrategy strategy }
	}
	if json.Unmarshal(manifest, &m) != nil {
		return
	}
	f.savedStrategy = f.savedStrategy || m.Metadata.Annotations[v1alpha1.StrategyAnnotation] != nil
	for _, s := range []strategy{m.Spec.Strategy, m.Spec.UpdateStrategy} {
		f.strategyType = f.strategyType || s.Type != nil
		f.autoPromotion = f.autoPromotion || s.BlueGreen.AutoPromotionEnabled != nil
		for _, l := range []limits{s.RollingUpdate, s.Canary} {
			f.maxUnavailable = f.maxUnavailable || l.MaxUnavailable != nil
			f.maxSurge = f.maxSurge || l.MaxSurge != nil
			f.partition = f.partition || l.Partition != nil
		}
	}
}
