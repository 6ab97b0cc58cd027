// Package param finds the values of tasks' parameters, and names the variables that carry them.
package param

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// VariablePrefix starts the name of each parameter's variable.
const VariablePrefix = "BOOKEND_PARAM_"

// MaxValue is the most bytes of a value. Each request carries its task's values.
const MaxValue = 1024

// Variable returns the name of a parameter's variable. Two names that give the same one are one parameter.
func Variable(name string) string { return VariablePrefix + capitals(name) }

// Setting is one annotation that sets a parameter.
type Setting struct{ Key, Value string }

// Settings are those of one object, by the name of their variable.
type Settings map[string]Setting

// IsKey reports whether an annotation sets a parameter.
func IsKey(key string) bool { return strings.HasPrefix(strings.ToLower(key), v1alpha1.ParamPrefix) }

// Read returns the parameters that annotations set, and an error for each that it had to leave out.
func Read(annotations map[string]string) (Settings, error) {
	var settings Settings
	var errs []error
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if !IsKey(key) {
			continue
		}
		variable, value := Variable(key[len(v1alpha1.ParamPrefix):]), strings.TrimSpace(annotations[key])
		switch other, twice := settings[variable]; {
		case len(value) > MaxValue:
			errs = append(errs, fmt.Errorf("annotation %s has %d bytes; the limit is %d", key, len(value), MaxValue))
		case twice && other.Value != value:
			errs = append(errs, fmt.Errorf("annotations %s and %s give one parameter two values", other.Key, key))
		case settings == nil:
			settings = Settings{variable: {key, value}}
		default:
			settings[variable] = Setting{key, value}
		}
	}
	return settings, errors.Join(errs...)
}

// Resolve gives each parameter its value from the first settings that have one, or else its default.
// It also returns the names of those that have neither.
func Resolve(params []v1alpha1.Param, layers ...Settings) (values map[string]string, missing []string) {
	values = map[string]string{}
	for _, p := range params {
		at := slices.IndexFunc(layers, func(s Settings) bool { return s[Variable(p.Name)].Key != "" })
		switch {
		case at >= 0:
			values[p.Name] = layers[at][Variable(p.Name)].Value
		case p.Default != nil:
			values[p.Name] = *p.Default
		default:
			missing = append(missing, p.Name)
		}
	}
	return values, missing
}

// DescribeMissing names parameters that have no value, and says how to set them.
func DescribeMissing(names []string) string {
	if len(names) == 1 {
		return fmt.Sprintf("parameter %s is missing: set the annotation %s%[1]s", names[0], v1alpha1.ParamPrefix)
	}
	return fmt.Sprintf("parameters %s are missing: set the annotations %sNAME",
		strings.Join(names, ", "), v1alpha1.ParamPrefix)
}
