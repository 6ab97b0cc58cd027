package plan_test

import (
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/plan"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAKeyThatBookendDoesNotReadGetsAWarning(t *testing.T) {
	for edit, want := range map[string]string{
		"metadata: {annotations: {bookend.dev/pre: a, example.com/bookend: b}}": "",
		"metadata: {annotations: {Bookend.dev/pre: a}}":                         "Bookend.dev/pre is misspelt",
		"metadata: {annotations: {bookend.io/pre: a}}":                          "bookend.io/pre is misspelt",
		"metadata: {labels: {bookend.dev/pre: a}}":                              "is a label or on the pod template",
		"spec: {template: {metadata: {annotations: {bookend.dev/pre: a}}}}":     "is a label or on the pod template",
	} {
		rt.Contains(t, edit, strings.Join(plan.MisplacedKeys(rt.Deployment().Edit(edit).Around.Workload), ""), want)
	}
}
