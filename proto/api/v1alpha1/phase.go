package v1alpha1

import (
	"strconv"
	"strings"
)

// Phase is a point of a release at which tasks run. Prefix + Phase is the annotation that lists them.
type Phase string

// The phases, beside one for each open-ended canary pause.
const (
	PhasePre          Phase = "pre"
	PhaseMid          Phase = "mid"
	PhasePrePromotion Phase = "pre-promotion"
	PhasePost         Phase = "post"
	PhaseOnFailure    Phase = "on-failure"
)

// PhasePromotion comes after an app's post phase. A workload has none.
const PhasePromotion Phase = "promotion"

// PhaseManual is that of a task which a person runs with `bookend run`. No release waits for it.
const PhaseManual Phase = "manual"

const pausePrefix = "pause."

// PausePhase is the phase at the canary step with this index.
func PausePhase(step int32) Phase { return Phase(pausePrefix + strconv.Itoa(int(step))) }

// Step returns the canary step index of a pause phase.
func (p Phase) Step() (int32, bool) {
	step, err := strconv.ParseUint(strings.TrimPrefix(string(p), pausePrefix), 10, 31)
	return int32(step), err == nil && p == PausePhase(int32(step))
}

// AtPause reports whether the phase runs while a Rollout is paused.
func (p Phase) AtPause() bool {
	_, canary := p.Step()
	return canary || p == PhasePrePromotion
}

// Holds reports whether the phase comes before any new pod.
func (p Phase) Holds() bool { return p == PhasePre || p == PhaseMid }

// Valid reports whether p names a phase of a workload.
func (p Phase) Valid() bool {
	return p.Holds() || p == PhasePost || p == PhaseOnFailure || p.AtPause()
}
