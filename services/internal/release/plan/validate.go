package plan

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/condition"
	"github.com/bookend-dev/bookend/services/internal/release/param"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
	"github.com/bookend-dev/bookend/services/internal/release/window"
)

// Validate returns what is wrong with a task that its schema cannot see. The error starts with the field's path.
func Validate(spec *v1alpha1.TaskSpec, now time.Time) error {
	err := cmp.Or(checkExpressions(spec), checkVariables(spec), checkNames(spec, examples(spec.Params)))
	if err == nil && spec.Window != nil {
		_, err = windowAt(spec.Window, now)
	}
	if err == nil && spec.Job != nil {
		err = taskpod.Check(spec.Job)
	}
	if err != nil {
		return fmt.Errorf("spec.%w", err)
	}
	return nil
}

// DefinitionWarnings returns what is probably a mistake in a task that is valid.
func DefinitionWarnings(spec *v1alpha1.TaskSpec) (warnings []string) {
	if spec.Job != nil {
		warnings = append(taskpod.Warnings(spec.Job), unfilledInJob(spec.Job)...)
	}
	if spec.Window != nil {
		warnings = window.Warnings(spec.Window)
	}
	for i := range warnings {
		warnings[i] = "spec." + warnings[i]
	}
	return warnings
}

// Admit returns why a Task or a ClusterTask is refused. others has the tasks that it may name in `after`.
// A Task's fields are among a ClusterTask's, so it is given as one that has a namespace.
func Admit(task *v1alpha1.ClusterTask, others Catalog, now time.Time) error {
	if a := task.Spec.Attach; a != nil {
		if _, err := metav1.LabelSelectorAsSelector(a.NamespaceSelector); err != nil {
			return fmt.Errorf("spec.attach.namespaceSelector: %w", err)
		}
		if _, err := metav1.LabelSelectorAsSelector(a.WorkloadSelector); err != nil {
			return fmt.Errorf("spec.attach.workloadSelector: %w", err)
		}
	}
	if err := Validate(&task.Spec.TaskSpec, now); err != nil {
		return err
	}
	cycle := Cycle(task.Name, func(name string) []string {
		if name == task.Name {
			return task.Spec.After
		}
		if other, found := others.Lookup(name, task.Namespace == ""); found {
			return other.After
		}
		return nil
	})
	if cycle != nil {
		return errors.New("spec.after: this makes a cycle: " + strings.Join(cycle, " after "))
	}
	return nil
}

func windowAt(spec *v1alpha1.WindowTask, now time.Time) (window.State, error) {
	w, err := window.Parse(spec)
	if err != nil {
		return window.State{}, err
	}
	state := w.At(now)
	if !state.Open && state.Until.IsZero() {
		return state, fmt.Errorf("window: %w", window.ErrNeverOpens)
	}
	return state, nil
}

func checkExpressions(spec *v1alpha1.TaskSpec) error {
	if spec.When != "" {
		if err := condition.CheckWhen(spec.When, examples(spec.Params)); err != nil {
			return fmt.Errorf("when: %w", err)
		}
	}
	if spec.HTTP != nil && spec.HTTP.PassIf != "" {
		if _, err := condition.CompilePassIf(spec.HTTP.PassIf, examples(spec.Params)); err != nil {
			return fmt.Errorf("http.passIf: %w", err)
		}
	}
	return nil
}

// checkNames tries the lock and the objects to wait for with a workload that could exist.
func checkNames(spec *v1alpha1.TaskSpec, params map[string]string) error {
	rel := &v1alpha1.Release{ObjectMeta: metav1.ObjectMeta{Namespace: "shop"}}
	rel.Spec.Workload.Name = "web"
	_, lockErr := lockOf(Definition{TaskSpec: spec}, rel, params)
	_, targetsErr := targetsOf(spec.Wait, rel, params)
	return errors.Join(lockErr, targetsErr)
}

// checkURL tries the parameters in an http task's URL. Only a runner has the other variables.
func checkURL(spec *v1alpha1.TaskSpec, params map[string]string) error {
	if spec.HTTP == nil || len(params) == 0 {
		return nil
	}
	variables := param.Variables(params)
	_, err := param.ExpandURL(param.Placeholder.ReplaceAllStringFunc(spec.HTTP.URL, func(match string) string {
		if _, isParam := variables[param.NameOf(match)]; isParam {
			return match
		}
		return "1"
	}), variables)
	if err != nil {
		return fmt.Errorf("http.%w", err)
	}
	return nil
}
