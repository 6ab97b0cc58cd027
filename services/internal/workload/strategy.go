package workload

import (
	"reflect"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
)

// The strategy types that Bookend treats in a way of their own.
const (
	RollingUpdate = "RollingUpdate"
	Recreate      = "Recreate"
	OnDelete      = "OnDelete"
)

// PinSentinel is a pin's partition, its limit on revisions, the seconds of its pause, and the step of its analysis.
// No user asks for it, so a stray pin can be told by it.
const PinSentinel = 1_000_000_000

// Strategy is the part of an update strategy that a pin replaces. Its JSON form is kept in an annotation.
type Strategy struct {
	Type           string              `json:"type,omitempty"`
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
	MaxSurge       *intstr.IntOrString `json:"maxSurge,omitempty"`
	Partition      *int32              `json:"partition,omitempty"`
	AutoPromotion  *bool               `json:"autoPromotionEnabled,omitempty"`
	// HistoryLimit is revisionHistoryLimit. Held templates must not push out the revision that last passed.
	HistoryLimit *int32 `json:"revisionHistoryLimit,omitempty"`
	// AnalysisStart is the startingStep of a canary's background analysis.
	AnalysisStart *int32 `json:"startingStep,omitempty"`
	// PausesFirst is set if a pause of Bookend's comes before the user's steps.
	PausesFirst bool `json:"-"`
}

// SurgeFirst returns the pin under which no old pod goes before a new one is available.
func SurgeFirst(strategyType string) Strategy {
	return Strategy{Type: strategyType, MaxUnavailable: new(intstr.FromInt32(0)), MaxSurge: new(intstr.FromInt32(1))}
}

// WithoutPin returns the strategy without the values that only a pin has.
func (s Strategy) WithoutPin() Strategy {
	s.PausesFirst = false
	if ptr.Deref(s.Partition, 0) == PinSentinel {
		s.Partition = new(int32(0))
	}
	if s.KeepsAllRevisions() {
		s.HistoryLimit = nil
	}
	if s.PutsOffAnalysis() {
		s.AnalysisStart = nil
	}
	return s
}

// PutsOffAnalysis reports whether the step at which the analysis starts is a pin's.
func (s Strategy) PutsOffAnalysis() bool { return ptr.Deref(s.AnalysisStart, 0) == PinSentinel }

// KeepsAllRevisions reports whether the limit on revisions is a pin's.
func (s Strategy) KeepsAllRevisions() bool { return ptr.Deref(s.HistoryLimit, 0) == PinSentinel }

// ShowsPin reports whether the strategy has a value that only a pin has.
func (s Strategy) ShowsPin() bool { return !s.Equal(s.WithoutPin()) }

// Equal compares the values, wherever they are stored.
func (s Strategy) Equal(other Strategy) bool { return reflect.DeepEqual(s, other) }
