package condition_test

import (
	"strings"
	"testing"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/condition"
)

func TestASubscriptionReadsEachFieldOfTheEvent(t *testing.T) {
	e := event.Event{Subject: subject.Subject{Type: subject.TaskFailed}, Data: &pb.Event{
		Workload: &pb.Workload{Namespace: "shop", Kind: "Deployment", Name: "web", Replicas: 2},
		Release: &pb.Release{
			Causes: []string{"image"}, Images: []*pb.Image{{Container: "app", Image: "app:2"}},
			PreviousImages: []*pb.Image{{Container: "proxy", Image: "proxy:1"}, {Container: "app", Image: "app:1"}},
		},
		Run: &pb.Run{Phase: "pre", Task: "migrate"}, Result: &pb.Result{Outcome: "failed", Reason: "exit code 3"},
	}}
	for expression, want := range map[string]string{
		`event.type == "task.failed" && event.phase + event.task == "premigrate"`:               "true",
		`event.outcome == "failed" && event.reason.contains("3") && size(event.warnings) == 0`:  "true",
		`release.namespace + release.workload + release.kind == "shopwebDeployment"`:            "true",
		`release.image == "app:2" && release.previousImage == "app:1" && release.replicas == 2`: "true",
		`release.images.app == release.previousImages.app || release.causes != ["image"]`:       "false",
		`has(release.labels.team) || release.version + release.deployer + release.app != ""`:    "false",

		`params.db == "a"`: "line 1, column 1",
	} {
		var holds bool
		when, err := condition.OnEvent(expression)
		if err == nil {
			holds, err = when(e)
		}
		if got := answer(holds, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}
}
