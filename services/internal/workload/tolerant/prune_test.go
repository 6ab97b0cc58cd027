package tolerant_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/workload/tolerant"
)

func TestOnlyWhatDoesNotFitIsLeftOutAndNamed(t *testing.T) {
	const containers = `"job": {"template": {"spec": {"containers": [{"name": "a"}, {"name": "b", "resources":
  {"limits": {"cpu": "1x"}}}]}}}`
	for spec, want := range map[string]string{
		`"timeout": "5m"`: "",
		`"job": {"ttlSecondsAfterFinished": 2592000000}`: "spec.job.ttlSecondsAfterFinished",
		`"timeout": "9999999h", "retryDelay": "soon"`:    "spec.retryDelay",
		containers:          "spec.job.template.spec.containers[1].resources.limits.cpu",
		`"after": {"a": 1}`: "spec.after",
		`"after": ["a", 1]`: "spec.after[1]",
	} {
		var task v1alpha1.Task
		err := tolerant.Unmarshal([]byte(`{"metadata": {"name": "migrate"}, "spec": {"retries": 3, `+spec+`}}`), &task)
		field, _, _ := strings.Cut(rt.Message(err), ": ")
		rt.Equal(t, spec, field, want)
		rt.Equal(t, "the rest", fmt.Sprint(task.Name, task.Spec.Retries), "migrate3")
	}
}
