package lifecycle_test

import (
	"fmt"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
)

func TestAReleaseRecordsTheFirstLabelsByName(t *testing.T) {
	all := map[string]string{}
	for i := range 100 {
		all[fmt.Sprintf("key%02d", i)] = "value"
	}
	if got := lifecycle.FirstLabels(all); len(got) != 64 || got["key63"] != "value" {
		t.Errorf("got %v", got)
	}
}
