package plan

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// nearlyOurs matches a key that is meant for Bookend, with a near miss of its prefix or none.
var nearlyOurs = regexp.MustCompile(`(?i)^book-?ends?[./]`)

// OurKeys returns the keys that are meant for Bookend.
func OurKeys(keys map[string]string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(keys)), func(key string) bool { return !nearlyOurs.MatchString(key) })
}

// MisplacedKeys returns a warning for each key of the workload that is meant for Bookend, and that it does not read.
func MisplacedKeys(w workload.Workload) []string {
	var warnings []string
	obj := w.Object()
	misplaced := OurKeys(obj.GetLabels())
	if t := w.Template(); t != nil {
		misplaced = slices.Concat(misplaced, OurKeys(t.Labels), OurKeys(t.Annotations))
	}
	// Many charts put the same annotations on a workload and on its pods.
	misplaced = slices.DeleteFunc(misplaced, labels.Set(obj.GetAnnotations()).Has)
	for _, key := range misplaced {
		warnings = append(warnings,
			key+" is a label or on the pod template, but Bookend reads only the workload's own annotations")
	}
	for _, key := range OurKeys(obj.GetAnnotations()) {
		if !strings.HasPrefix(key, v1alpha1.Prefix) {
			warnings = append(warnings, fmt.Sprintf("annotation %s is misspelt: the prefix is %s", key, v1alpha1.Prefix))
		}
	}
	return warnings
}
