package replay

import (
	"fmt"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// difference says how a recorded event differs from the decided one. It is empty if only their wording does.
func difference(recorded, decided event.Event) string {
	if decided.ID != recorded.ID {
		return fmt.Sprintf("the decisions give event %s (%s) here, so one is missing", decided.ID, decided.Type())
	}
	have, want := withoutWording(recorded.Data), withoutWording(decided.Data)
	if sameSubject(recorded.Subject, decided.Subject) && proto.Equal(have, want) {
		return ""
	}
	return fmt.Sprintf("\n  recorded: %s %s\n  decided:  %s %s",
		recorded.Type(), differingFields(have, want), decided.Type(), differingFields(want, have))
}

// sameSubject allows for a request that was published with no pool, after its stream was lost.
func sameSubject(recorded, decided subject.Subject) bool {
	if recorded.String() == decided.String() {
		return true
	}
	return decided.Type == subject.TaskRequested && recorded.String() == decide.WithoutPool(decided).String()
}

// withoutWording returns what the event decides: no text that is meant for people, and no input.
func withoutWording(data *pb.Event) *pb.Event {
	decision := proto.CloneOf(data)
	decision.Message, decision.Rules, decision.Fact = "", 0, nil
	// How many warnings there are is a decision.
	clear(decision.GetWarnings())
	if decision.GetResult() != nil {
		decision.Result.Message = ""
	}
	if decision.GetRequest() != nil {
		decision.Request.Failure = ""
	}
	return decision
}

func differingFields(data, other *pb.Event) string {
	rest := proto.CloneOf(data).ProtoReflect()
	for i := range rest.Descriptor().Fields().Len() {
		if field := rest.Descriptor().Fields().Get(i); rest.Get(field).Equal(other.ProtoReflect().Get(field)) {
			rest.Clear(field)
		}
	}
	return protojson.MarshalOptions{}.Format(rest.Interface())
}
