package workload

import (
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// maxChanged bounds the paths that a Release keeps.
const maxChanged = 64

// WholeTemplate are the paths that stand for every field.
var WholeTemplate = []string{"metadata", "spec"}

// Changed returns the paths of the fields in which a template differs from an earlier one, and none of their values.
// A path stands for all below it. If the earlier template is not known, everything has changed.
func Changed(earlier, now *corev1.PodTemplateSpec) []string {
	if earlier == nil {
		return slices.Clone(WholeTemplate)
	}
	was, is := fieldsOf(earlier), fieldsOf(now)
	var paths []string
	for path, value := range is {
		if was[path] != value {
			paths = append(paths, path)
		}
	}
	for path := range was {
		if _, kept := is[path]; !kept {
			paths = append(paths, path)
		}
	}
	if len(paths) > maxChanged {
		for i, path := range paths {
			if strings.HasSuffix(path, "]") {
				paths[i] = path[:strings.LastIndex(path, "[")]
			}
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	if len(paths) > maxChanged {
		return slices.Clone(WholeTemplate)
	}
	return paths
}

// WithPathsBelow adds the template's paths that lie below any of these. The template may be nil.
func WithPathsBelow(paths []string, t *corev1.PodTemplateSpec) []string {
	all := slices.Clone(paths)
	if t != nil {
		for path := range fieldsOf(t) {
			if slices.ContainsFunc(paths, func(above string) bool {
				return strings.HasPrefix(path, above+".") || strings.HasPrefix(path, above+"[")
			}) {
				all = append(all, path)
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// fields are a template's values by path. Containers, variables and volumes go by their names, not by their places.
type fields map[string]string

func fieldsOf(t *corev1.PodTemplateSpec) fields {
	f, filled := fields{}, withDefaults(t)
	f.addEach("metadata", reflect.ValueOf(filled.ObjectMeta))
	f.addEach("spec", reflect.ValueOf(filled.Spec))
	return f
}

func (f fields) addEach(path string, of reflect.Value) {
	for field, value := range of.Fields() {
		if !value.IsZero() {
			f.add(path+fieldName(field), value)
		}
	}
}

func (f fields) add(path string, v reflect.Value) {
	switch value := v.Interface().(type) {
	case map[string]string:
		for key, text := range value {
			f[path+"["+key+"]"] = "=" + text
		}
	case []corev1.Container:
		for _, c := range value {
			f.addEach(path+"["+c.Name+"]", reflect.ValueOf(c))
		}
	case []corev1.EnvVar:
		for _, variable := range value {
			// A name may come twice.
			f[path+"["+variable.Name+"]"] += DigestOfValues(&variable)
		}
	case []corev1.Volume:
		for _, volume := range value {
			f[path+"["+volume.Name+"]"] = DigestOfValues(&volume)
		}
	default:
		var lines values
		lines.add("", v)
		slices.Sort(lines)
		if len(lines) > 0 {
			f[path] = strings.Join(lines, "\n")
		}
	}
}
