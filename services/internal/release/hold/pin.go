package hold

import (
	"encoding/json"
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// UserStrategy returns the strategy as its user wrote it, pinned or not.
func UserStrategy(w workload.Workload) (workload.Strategy, error) {
	marks := MarksOf(w.Object())
	if !marks.Pinned() {
		return w.Strategy(), nil
	}
	var saved workload.Strategy
	if err := json.Unmarshal([]byte(marks.Strategy), &saved); err != nil {
		return saved, fmt.Errorf("annotation %s of %s is damaged: %w", v1alpha1.StrategyAnnotation, workload.KeyOf(w), err)
	}
	return saved, nil
}

// Repin is admission's part: it sets next's marks, and pins or unpins it as marks.Hold asks.
// What the request itself does to the strategy is kept as the user's. old is nil for a new workload.
func Repin(old, next workload.Workload, marks Marks, fieldManager string) error {
	user := next.Strategy()
	if old != nil && MarksOf(old.Object()).Pinned() {
		saved, err := UserStrategy(old)
		if err != nil {
			return err
		}
		user = merge(saved, old.Strategy(), user, statedBy(old.Object(), next.Object(), fieldManager))
		next.SetStrategy(user)
	}
	marks.Strategy = ""
	if pin, needed := next.Pin(user); needed && marks.Hold != "" {
		saved, err := json.Marshal(user)
		if err != nil {
			return fmt.Errorf("save the strategy: %w", err)
		}
		marks.Strategy = string(saved)
		next.SetStrategy(pin)
	}
	marks.Set(next.Object())
	return nil
}

// merge takes from the request each field that it changed or stated. The others only show the pin.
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
	if stated.strategyType || request.Type != pin.Type {
		saved.Type = request.Type
	}
	return saved
}
