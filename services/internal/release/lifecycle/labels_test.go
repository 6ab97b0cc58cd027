package lifecycle_test

import (
	"fmt"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAReleaseRecordsTheFirstLabelsByName(t *testing.T) {
	all := map[string]string{}
	for i := range 100 {
		all[fmt.Sprintf("key%02d", i)] = "value"
	}
	b, before := &pb.Begin{Workload: &pb.Workload{}}, &v1alpha1.Release{}
	before.Status.Labels = map[string]string{"key00": "value", "key01": "old", "gone": "old"}
	lifecycle.SetLabels(b, all, before)
	if got := b.GetWorkload().GetLabels(); len(got) != 64 || got["key63"] != "value" {
		t.Errorf("got %v", got)
	}
	rt.Equal(t, "those that it leaves", b.GetLeftLabels(), map[string]string{"key01": "old"})
}
