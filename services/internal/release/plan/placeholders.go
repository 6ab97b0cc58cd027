package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/param"
)

// shellVariable matches a variable as a shell or the kubelet would write it. Bookend fills in neither.
var shellVariable = regexp.MustCompile(`\$\(BOOKEND_\w+\)|\$BOOKEND_\w+`)

// checkVariables wants each parameter declared once, and no variable that would be sent as it stands.
func checkVariables(spec *v1alpha1.TaskSpec) error {
	known := sets.New(param.ReleaseVariables...)
	for i, p := range spec.Params {
		if known.Has(param.Variable(p.Name)) {
			return fmt.Errorf("params[%d]: an earlier parameter is %s too", i, param.Variable(p.Name))
		}
		known.Insert(param.Variable(p.Name))
	}
	for _, f := range filledFields(spec) {
		if err := checkPlaceholders(f.text, known); err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
	}
	if spec.Exec != nil {
		return checkArguments(spec.Exec.Command)
	}
	return nil
}

type field struct{ path, text string }

// filledFields returns those that a runner puts variables into.
func filledFields(spec *v1alpha1.TaskSpec) (fields []field) {
	addHeaders := func(executor string, headers []v1alpha1.HTTPHeader) {
		for i, h := range headers {
			fields = append(fields, field{fmt.Sprintf("%s.headers[%d].value", executor, i), h.Value})
		}
	}
	if h := spec.HTTP; h != nil {
		fields = append(fields, field{"http.url", h.URL}, field{"http.body", h.Body})
		addHeaders("http", h.Headers)
	}
	if m := spec.Metric; m != nil {
		fields = append(fields, field{"metric.url", m.URL}, field{"metric.query", m.Query})
		addHeaders("metric", m.Headers)
	}
	return fields
}

func checkPlaceholders(text string, known sets.Set[string]) error {
	for _, match := range param.Placeholder.FindAllString(text, -1) {
		switch name := param.NameOf(match); {
		case known.Has(name):
		case strings.HasPrefix(name, param.VariablePrefix):
			return fmt.Errorf("%.80s is not a parameter in spec.params", match)
		default:
			return fmt.Errorf("there is no variable %.80s", match)
		}
	}
	if match := shellVariable.FindString(text); match != "" {
		return fmt.Errorf("%s would be sent as it stands: write ${%s}", match, strings.Trim(match, "$()"))
	}
	return nil
}

// checkArguments refuses a variable, because its value could be taken for a flag or for code.
// A script that follows a shell's -c reads its variables from the environment.
func checkArguments(command []string) error {
	for i, argument := range command {
		isScript := i > 0 && scriptFlag.MatchString(command[i-1])
		match := cmp.Or(param.Placeholder.FindString(argument), shellVariable.FindString(argument))
		if match != "" && !isScript {
			return fmt.Errorf("exec.command[%d]: %.80s is not filled in here: the program has it in its environment", i, match)
		}
	}
	return nil
}

var scriptFlag = regexp.MustCompile(`^-[a-z]*c$`)

// unfilledInJob names a variable that the kubelet leaves as it stands. That is only a warning, because the container's
// own entry point may be a shell.
func unfilledInJob(job *v1alpha1.JobTask) []string {
	var fields []field
	if command := slices.Concat(job.Command, job.Args); !slices.ContainsFunc(command, scriptFlag.MatchString) {
		fields = append(fields, field{"job.command", strings.Join(job.Command, " ")},
			field{"job.args", strings.Join(job.Args, " ")})
	}
	for i, v := range job.Env {
		fields = append(fields, field{fmt.Sprintf("job.env[%d]", i), v.Value})
	}
	for _, f := range fields {
		if match := param.Placeholder.FindString(f.text); match != "" {
			return []string{fmt.Sprintf("%s: only a shell fills in %.80s; in a pod, write $(%.80s)", f.path, match,
				param.NameOf(match))}
		}
	}
	return nil
}
