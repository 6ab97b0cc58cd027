package plan

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// The values of Choices.
const (
	RollbackNever     = "false"
	RollbackAfterPost = "true"
	RollbackAlways    = "always"

	DoneAfterPods = "pods"
	DoneAfterPost = "post"
)

// mostRestarts is far above what a pod reaches within any deadline.
const mostRestarts = 10_000

// ChoiceKeys are the keys of Choices.
var ChoiceKeys = []string{v1alpha1.RollbackAnnotation, v1alpha1.DoneAfterAnnotation, v1alpha1.MaxRestartsAnnotation}

// Choices are the settings that a workload takes from its namespace, and that from the watcher, unless it has its own.
// One that is not made is empty.
type Choices struct {
	Rollback, DoneAfter string
	MaxRestarts         *int32
}

// Read takes the value of one of ChoiceKeys.
func (c *Choices) Read(key, typed string) error {
	value := strings.ToLower(strings.TrimSpace(typed))
	switch key {
	case v1alpha1.RollbackAnnotation:
		if on, err := strconv.ParseBool(value); err == nil {
			value = strconv.FormatBool(on)
		} else if value != RollbackAlways {
			return fmt.Errorf(`%.40q is neither "true" nor "false" nor "always"`, typed)
		}
		c.Rollback = value
	case v1alpha1.DoneAfterAnnotation:
		if value != DoneAfterPods && value != DoneAfterPost {
			return fmt.Errorf(`%.40q is neither "pods" nor "post"`, typed)
		}
		c.DoneAfter = value
	case v1alpha1.MaxRestartsAnnotation:
		count, err := strconv.ParseInt(value, 10, 32)
		if err != nil || count < 0 || count > mostRestarts {
			return fmt.Errorf("%.40q is not a count from 0 to %d", typed, mostRestarts)
		}
		c.MaxRestarts = new(int32(count))
	}
	return nil
}

func (c Choices) or(defaults Choices) Choices {
	return Choices{
		Rollback: cmp.Or(c.Rollback, defaults.Rollback), DoneAfter: cmp.Or(c.DoneAfter, defaults.DoneAfter),
		MaxRestarts: cmp.Or(c.MaxRestarts, defaults.MaxRestarts),
	}
}

// choicesOf reads a namespace's annotations, or else its labels.
func choicesOf(ns *corev1.Namespace) (Choices, error) {
	var c Choices
	var errs []error
	for _, key := range ChoiceKeys {
		typed := cmp.Or(ns.Annotations[key], ns.Labels[key])
		if typed == "" {
			continue
		}
		if err := c.Read(key, typed); err != nil {
			errs = append(errs, fmt.Errorf("%s of namespace %s: %w", key, ns.Name, err))
		}
	}
	return c, errors.Join(errs...)
}
