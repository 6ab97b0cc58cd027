package plan

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/param"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// InApp returns a member's settings, with the parameters and the choices that it leaves to its App.
func (s Settings) InApp(app Settings) Settings {
	s.AppParams, s.Choices = app.Params, s.or(app.Choices)
	return s
}

// params returns the values of a task's parameters, and the names of those that have none.
func (p *Plan) params(def Definition) (values map[string]string, missing []string) {
	return param.Resolve(def.Params, p.Settings.Params, p.Settings.AppParams, p.namespaceParams)
}

// paramsAsEnv is kept in a task's pod, because a request that is sent again after NATS lost it has no parameters.
func paramsAsEnv(params map[string]string) []corev1.EnvVar {
	var env []corev1.EnvVar
	for _, name := range slices.Sorted(maps.Keys(params)) {
		// The kubelet would expand $(NAME) in a value.
		env = append(env, corev1.EnvVar{Name: param.Variable(name), Value: strings.ReplaceAll(params[name], "$", "$$")})
	}
	return env
}

// namePattern is that of a lock, and of an object that is waited for. It has no slash, so it stays in its namespace.
var namePattern = regexp.MustCompile(`^[a-z0-9]([-_.:a-z0-9]{0,251}[a-z0-9])?$`)

// expandName puts the variables into the name of a lock or an object.
func expandName(typed string, rel *v1alpha1.Release, params map[string]string) (string, error) {
	variables := param.Variables(params)
	variables["BOOKEND_NAMESPACE"], variables["BOOKEND_WORKLOAD"] = rel.Namespace, rel.Spec.Workload.Name
	name, err := param.Substitute(typed, variables, param.Always(strings.ToLower))
	if err != nil {
		return "", fmt.Errorf("%w: a name takes BOOKEND_NAMESPACE, BOOKEND_WORKLOAD and those of spec.params", err)
	}
	name = strings.ToLower(strings.TrimSpace(name))
	switch {
	case namePattern.MatchString(name):
		return name, nil
	case param.Placeholder.MatchString(typed):
		return "", fmt.Errorf("%s gives %.80q, which is not a name: %s", typed, name, nameRule)
	}
	return "", fmt.Errorf("%.80q is not a name: %s, and variables like ${BOOKEND_PARAM_DB}", name, nameRule)
}

const nameRule = "use up to 253 letters and digits, with - _ . : between them"

// paramProblem says which parameter is missing or does not fit its place, or is empty.
func paramProblem(def Definition, params map[string]string, missing []string) string {
	if len(missing) > 0 {
		return param.DescribeMissing(missing)
	}
	err := checkURL(def.TaskSpec, params)
	// A name that is wrong with any values is the definition's fault.
	if err == nil && len(params) > 0 && checkNames(def.TaskSpec, examples(def.Params)) == nil {
		err = checkNames(def.TaskSpec, params)
	}
	if err != nil {
		return text.Message(fmt.Sprintf("%v; correct the annotation %sNAME that sets it", err, v1alpha1.ParamPrefix))
	}
	return ""
}

// examples are values that fit in any name.
func examples(params []v1alpha1.Param) map[string]string {
	values := map[string]string{}
	for _, p := range params {
		values[p.Name] = "1"
	}
	return values
}
