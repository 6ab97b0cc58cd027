package param

import (
	"fmt"
	"regexp"
	"strings"
)

// Placeholder matches a variable in a task's definition.
var Placeholder = regexp.MustCompile(`\$\{(?:BOOKEND_[A-Z0-9_]*|TRACEPARENT)\}`)

// Substitute puts each variable's value in, as escape gives it. escape may refuse a value.
func Substitute(
	template string, variables map[string]string, escape func(string) (string, error),
) (text string, err error) {
	text = Placeholder.ReplaceAllStringFunc(template, func(match string) string {
		value, known := variables[strings.Trim(match, "${}")]
		escaped, escapeErr := escape(value)
		if !known {
			err = fmt.Errorf("there is no variable %s", match)
		} else if escapeErr != nil {
			err = fmt.Errorf("%s: %w", match, escapeErr)
		}
		return escaped
	})
	return text, err
}

// Always is the escape for a place that can hold any value.
func Always(escape func(string) string) func(string) (string, error) {
	return func(value string) (string, error) { return escape(value), nil }
}

// Variables returns the values of parameters by the names of their variables.
func Variables(params map[string]string) map[string]string {
	variables := map[string]string{}
	for name, value := range params {
		variables[Variable(name)] = value
	}
	return variables
}
