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
	"github.com/bookend-dev/bookend/services/internal/release/window"
)

// Validate returns what is wrong with a task that its schema cannot see. The error starts with the field's path.
func Validate(spec *v1alpha1.TaskSpec, now time.Time) error {
	err := cmp.Or(checkExpressions(spec), checkVariables(spec), checkNames(spec, examples(spec.Params)))
	if err == nil && spec.Window != nil {
		_, err = windowAt(spec.Window, now)
	}
	if err != nil {
		return fmt.Errorf("spec.%w", err)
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

// checkVariables wants each parameter declared once, and each one that is used declared.
func checkVariables(spec *v1alpha1.TaskSpec) error {
	declared := map[string]bool{}
	for i, p := range spec.Params {
		if declared[param.Variable(p.Name)] {
			return fmt.Errorf("params[%d]: an earlier parameter is %s too", i, param.Variable(p.Name))
		}
		declared[param.Variable(p.Name)] = true
	}
	var errs []error
	check := func(field, text string) {
		for _, match := range param.Placeholder.FindAllString(text, -1) {
			if name := strings.Trim(match, "${}"); strings.HasPrefix(name, param.VariablePrefix) && !declared[name] {
				errs = append(errs, fmt.Errorf("%s: %s is not a parameter in spec.params", field, match))
			}
		}
	}
	if spec.HTTP != nil {
		check("http.url", spec.HTTP.URL)
		check("http.body", spec.HTTP.Body)
	}
	if spec.Metric != nil {
		check("metric.query", spec.Metric.Query)
	}
	return cmp.Or(errs...)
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
	if spec.HTTP == nil || !strings.Contains(spec.HTTP.URL, param.VariablePrefix) {
		return nil
	}
	variables := param.Variables(params)
	_, err := param.ExpandURL(param.Placeholder.ReplaceAllStringFunc(spec.HTTP.URL, func(match string) string {
		if _, isParam := variables[strings.Trim(match, "${}")]; isParam {
			return match
		}
		return "1"
	}), variables)
	return err
}
