package decide

import (
	"encoding/json"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// Suspension returns the facts that end a release when Bookend is turned off with this annotation.
func Suspension(rel *v1alpha1.Release, annotation string) []*pb.Fact {
	var facts []*pb.Fact
	action := v1alpha1.Action{Actor: "unknown"}
	// An annotation that was written by hand suspends all the same.
	_ = json.Unmarshal([]byte(annotation), &action)
	action.Type, action.Enforced = v1alpha1.ActionUnhold, true
	if bound, err := Bind(rel, action); err == nil {
		facts = append(facts, &pb.Fact{Kind: &pb.Fact_Action{Action: ActionToProto(bound.Action)}})
	}
	message := "Bookend was suspended by " + action.Actor
	if action.Reason != "" {
		message += ": " + action.Reason
	}
	return append(facts, End(EndUnmanaged, message))
}
