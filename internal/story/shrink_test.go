package story

import (
	"slices"
	"strings"
	"testing"
)

func TestShrinkKeepsOnlyWhatTheFailureNeeds(t *testing.T) {
	long := Draw(1)
	long.Ops = slices.Concat([]Op{{Verb: "first"}}, long.Ops, []Op{{Verb: "second"}}, long.Ops)
	has := func(s Story, verb Verb) bool {
		return slices.ContainsFunc(s.Ops, func(op Op) bool { return op.Verb == verb })
	}
	short := Shrink(long, func(s Story) bool { return has(s, "first") && has(s, "second") })
	if len(short.Workloads) > 0 || !strings.HasSuffix(short.String(), "\n 1. first\n 2. second") {
		t.Errorf("it is cut down to:\n%s", short)
	}
}
