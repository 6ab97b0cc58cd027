package workload

import "k8s.io/apimachinery/pkg/util/intstr"

// The strategy types that Bookend treats in a way of their own.
const (
	RollingUpdate = "RollingUpdate"
	Recreate      = "Recreate"
	OnDelete      = "OnDelete"
)

// Strategy is the part of an update strategy that a pin replaces. Its JSON form is kept in an annotation.
type Strategy struct {
	Type           string              `json:"type,omitempty"`
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
	MaxSurge       *intstr.IntOrString `json:"maxSurge,omitempty"`
	Partition      *int32              `json:"partition,omitempty"`
}

// SurgeFirst returns the pin under which no old pod goes before a new one is available.
func SurgeFirst(strategyType string) Strategy {
	return Strategy{Type: strategyType, MaxUnavailable: new(intstr.FromInt32(0)), MaxSurge: new(intstr.FromInt32(1))}
}
