package param

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// Placeholder matches a variable in a task's definition. It also matches one that is misspelt, so that it is refused
// and not sent as it stands.
var Placeholder = regexp.MustCompile(`\$\{\s*(?i:BOOKEND[-_][^{}]*|TRACEPARENT\s*)\}`)

// NameOf returns the name of a placeholder's variable. As in a parameter's name, letter case and - for _ do not matter.
func NameOf(placeholder string) string {
	return capitals(strings.TrimSpace(strings.Trim(placeholder, "${}")))
}

func capitals(name string) string { return strings.ToUpper(strings.ReplaceAll(name, "-", "_")) }

// ReleaseVariables are the names of those that every task has, beside its parameters.
var ReleaseVariables = []string{
	"BOOKEND_CLUSTER", "BOOKEND_NAMESPACE", "BOOKEND_KIND", "BOOKEND_WORKLOAD", "BOOKEND_RELEASE", "BOOKEND_VERSION",
	"BOOKEND_PHASE", "BOOKEND_TASK", "BOOKEND_RUN", "BOOKEND_CAUSES", "BOOKEND_ATTEMPT", "BOOKEND_IMAGE",
	"BOOKEND_PREVIOUS_IMAGE", "BOOKEND_POD_HASH", "BOOKEND_FAILURE", "BOOKEND_CONTEXT", "TRACEPARENT",
}

// Substitute puts each variable's value in, as escape gives it. escape may refuse a value.
func Substitute(
	template string, variables map[string]string, escape func(string) (string, error),
) (text string, err error) {
	text = Placeholder.ReplaceAllStringFunc(template, func(match string) string {
		value, known := variables[NameOf(match)]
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

// ExpandHeader puts each variable into a header's value. One that has a line break could start another header.
func ExpandHeader(template string, variables map[string]string) (string, error) {
	return Substitute(template, variables, func(value string) (string, error) {
		if strings.ContainsFunc(value, unicode.IsControl) {
			return "", errors.New("its value has a line break or another control character")
		}
		return value, nil
	})
}
