package replay_test

import (
	"slices"
	"strings"
	"testing"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/events/replay"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestVerifyComparesDecisionsAndNotTheirWording(t *testing.T) {
	reword := func(e *pb.Event) { e.Message = "in other words" }
	decideOtherwise := func(e *pb.Event) {
		if e.GetReason() == decide.ReasonTaskFailed {
			e.Reason = "Other"
		}
	}
	for name, c := range map[string]struct {
		rules          uint32
		change         func(*pb.Event)
		dropOne        bool
		refusal, noted string
	}{
		"other wording":                 {rules: decide.Rules, change: reword},
		"another decision":              {rules: decide.Rules, change: decideOtherwise, refusal: "release.failed"},
		"a gap":                         {rules: decide.Rules, change: reword, dropOne: true, refusal: "one is missing"},
		"earlier rules":                 {change: reword},
		"earlier rules that differ":     {change: decideOtherwise, noted: "TaskFailed"},
		"earlier rules, but with a gap": {change: reword, dropOne: true, refusal: "one is missing"},
	} {
		events := rt.Deployment("pre=migrate").Deploy(1).Fail("migrate").Act("retry").Pass("migrate").Events
		if c.dropOne {
			events = slices.Delete(events, 2, 3)
		}
		var v replay.Verifier
		var err error
		for _, e := range events {
			e.Data.Rules = c.rules
			if c.change(e.Data); err == nil {
				err = v.Add(e)
			}
		}
		rt.Contains(t, name, rt.Message(err), c.refusal)
		rt.Contains(t, name+": the notes", strings.Join(v.Notes, ""), c.noted)
	}
}

func TestWhatFollowsADeletionIsCheckedToo(t *testing.T) {
	events := rt.Deployment().Deploy(1).End(decide.EndDeleted).Act("retry").Events
	var v replay.Verifier
	for _, e := range events {
		rt.Equal(t, "the error", v.Add(e), nil)
	}
	rt.Equal(t, "checked events", v.Checked, len(events))
}
