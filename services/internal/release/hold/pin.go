package hold

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"
	kjson "sigs.k8s.io/json"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Request is a write to a workload, as admission sees it.
type Request struct {
	// Old is nil for a new workload.
	Old, Next    workload.Workload
	FieldManager string
	// Repeated is set if the API server calls admission a second time for one request, after another webhook has changed
	// it. Next then has the first call's pin already.
	Repeated bool
	// FixedHistoryLimit is set if the API server would refuse a change of the workload's revisionHistoryLimit.
	FixedHistoryLimit bool
}

// HasPin reports whether the workload's strategy is Bookend's and not its user's.
func HasPin(w workload.Workload) bool { return AnnotationsOf(w.Object()).Pinned() }

// UserStrategy returns the strategy as its user wrote it, pinned or not. If what was saved is damaged, it returns the
// kind's default with the error.
func UserStrategy(w workload.Workload) (workload.Strategy, error) {
	annotations := AnnotationsOf(w.Object())
	if !annotations.Pinned() {
		return w.Strategy().WithoutPin(), nil
	}
	var saved workload.Strategy
	strict, err := kjson.UnmarshalStrict([]byte(annotations.Strategy), &saved)
	if err = cmp.Or(err, errors.Join(strict...), check(w, saved)); err != nil {
		err = fmt.Errorf("annotation %s of %s is damaged: %w", v1alpha1.StrategyAnnotation, workload.KeyOf(w), err)
		saved = workload.Strategy{}
	}
	return withUnpinned(saved, w.Strategy()).WithoutPin(), err
}

// check refuses a saved strategy that the API server would refuse, because it could never be restored.
func check(w workload.Workload, s workload.Strategy) error {
	others := map[string][]string{
		workload.KindDeployment: {workload.Recreate}, workload.KindStatefulSet: {workload.OnDelete, workload.Recreate},
		workload.KindDaemonSet: {workload.OnDelete},
	}
	if !slices.Contains(append(others[w.Kind()], "", workload.RollingUpdate), s.Type) {
		return fmt.Errorf("%.40q is no strategy of a %s", s.Type, w.Kind())
	}
	if ptr.Deref(s.HistoryLimit, 0) < 0 || ptr.Deref(s.Partition, 0) < 0 {
		return errors.New("it has a negative count")
	}
	var zeros int
	for _, limit := range []*intstr.IntOrString{s.MaxSurge, s.MaxUnavailable} {
		switch count, err := intstr.GetScaledValueFromIntOrPercent(limit, 100, true); {
		case limit == nil:
		case err != nil || count < 0:
			return fmt.Errorf("%.40q is neither a count nor a percentage", limit)
		case count == 0:
			zeros++
		}
	}
	if zeros == 2 {
		return errors.New("maxSurge and maxUnavailable are both 0")
	}
	return nil
}

// Repin writes the annotations to r.Next. It pins r.Next if annotations.Hold is set, and otherwise restores the user's
// strategy. Any change that the request makes to the strategy is saved as the user's. An error refuses the request.
func Repin(r Request, annotations Annotations) (warnings []string, err error) {
	user := r.Next.Strategy()
	if r.Old != nil && AnnotationsOf(r.Old.Object()).Pinned() && !r.Repeated {
		saved, damage := UserStrategy(r.Old)
		if damage != nil {
			warnings = append(warnings, damage.Error()+"; the default strategy takes its place")
		}
		user = merge(saved, r.Old.Strategy(), user, statedBy(r.Old.Object(), r.Next.Object(), r.FieldManager))
	} else if user, err = carriedStrategy(r.Next); err != nil {
		return nil, fmt.Errorf("%w; remove it, and set the strategy that the workload should have", err)
	}
	user = user.WithoutPin()
	if !user.Equal(r.Next.Strategy()) {
		r.Next.SetStrategy(user)
	}
	annotations.Strategy = ""
	if annotations.Hold != "" {
		pin := r.Next.Pin(user)
		pin.HistoryLimit = user.HistoryLimit
		if !r.FixedHistoryLimit {
			pin.HistoryLimit = new(int32(workload.PinSentinel))
		}
		// A strategy always encodes.
		saved, _ := json.Marshal(user)
		annotations.Strategy = string(saved)
		r.Next.SetStrategy(pin)
	}
	annotations.Set(r.Next.Object())
	return warnings, nil
}

// carriedStrategy returns the user's strategy in a request that may bring a pin with it, as a copy of a held workload
// does. The saved strategy counts only if the pin is there too, because `kubectl rollout undo` brings back a stale
// annotation beside the user's real strategy.
func carriedStrategy(w workload.Workload) (workload.Strategy, error) {
	saved, err := UserStrategy(w)
	now, pin := w.Strategy(), w.Pin(saved)
	// A pin that an older version of Bookend set lacks these.
	pin.HistoryLimit, pin.PausesFirst, pin.AnalysisStart = now.HistoryLimit, now.PausesFirst, now.AnalysisStart
	if !pin.Equal(now) && !now.KeepsAllRevisions() {
		return now, nil
	}
	return merge(saved, pin, now, fields{}), err
}

// merge updates the saved strategy with each field that the request has changed or stated. The request's other fields
// still have the pin's values, and say nothing of what the user wants.
func merge(saved, pin, request workload.Strategy, stated fields) workload.Strategy {
	if stated.maxUnavailable || !ptr.Equal(request.MaxUnavailable, pin.MaxUnavailable) {
		saved.MaxUnavailable, saved.Type = request.MaxUnavailable, request.Type
	}
	if stated.maxSurge || !ptr.Equal(request.MaxSurge, pin.MaxSurge) {
		saved.MaxSurge, saved.Type = request.MaxSurge, request.Type
	}
	if stated.partition || !ptr.Equal(request.Partition, pin.Partition) {
		saved.Partition = request.Partition
	}
	if stated.autoPromotion || !ptr.Equal(request.AutoPromotion, pin.AutoPromotion) {
		saved.AutoPromotion = request.AutoPromotion
	}
	if stated.strategyType || request.Type != pin.Type {
		saved.Type = request.Type
	}
	return withUnpinned(saved, request)
}

// withUnpinned takes from the workload's strategy the fields whose pin has a value of its own, unless they have that.
func withUnpinned(saved, now workload.Strategy) workload.Strategy {
	if !now.KeepsAllRevisions() {
		saved.HistoryLimit = now.HistoryLimit
	}
	if !now.PutsOffAnalysis() {
		saved.AnalysisStart = now.AnalysisStart
	}
	return saved
}
