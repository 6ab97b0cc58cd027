package attempt

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// Variable is one thing that a task is told.
type Variable struct{ Name, Value string }

// ContextVariable holds all the others as JSON.
const ContextVariable = "BOOKEND_CONTEXT"

// Placeholder matches a variable in a body or a query.
var Placeholder = regexp.MustCompile(`\$\{(?:BOOKEND_[A-Z_]*|TRACEPARENT)\}`)

type taskContext struct {
	Cluster       string   `json:"cluster"`
	Namespace     string   `json:"namespace"`
	Kind          string   `json:"kind"`
	Workload      string   `json:"workload"`
	Release       string   `json:"release"`
	Version       string   `json:"version"`
	Phase         string   `json:"phase"`
	Task          string   `json:"task"`
	Run           string   `json:"run"`
	Causes        []string `json:"causes"`
	Attempt       int32    `json:"attempt"`
	Image         string   `json:"image"`
	PreviousImage string   `json:"previousImage"`
	PodHash       string   `json:"podHash"`
	Failure       string   `json:"failure"`
}

// Variables returns the task's environment.
func (a *Attempt) Variables() []Variable {
	w, release, run := a.GetWorkload(), a.GetRelease(), a.GetRun()
	image := imageOf(release.GetImages(), a.GetRequest().GetContainer())
	c := taskContext{
		Cluster: w.GetCluster(), Namespace: w.GetNamespace(), Kind: w.GetKind(), Workload: w.GetName(),
		Release: release.GetName(), Version: release.GetVersion(), Phase: run.GetPhase(), Task: run.GetTask(),
		Run:    run.GetId(),
		Causes: release.GetCauses(), Attempt: run.GetAttempt(), Image: image.GetImage(),
		PreviousImage: imageOf(release.GetPreviousImages(), image.GetContainer()).GetImage(),
		PodHash:       release.GetPodHash(), Failure: a.GetRequest().GetFailure(),
	}
	// Strings and a number always encode.
	all, _ := json.Marshal(c)
	return []Variable{
		{"BOOKEND_CLUSTER", c.Cluster}, {"BOOKEND_NAMESPACE", c.Namespace}, {"BOOKEND_KIND", c.Kind},
		{"BOOKEND_WORKLOAD", c.Workload},
		{"BOOKEND_RELEASE", c.Release}, {"BOOKEND_VERSION", c.Version}, {"BOOKEND_PHASE", c.Phase}, {"BOOKEND_TASK", c.Task},
		{"BOOKEND_RUN", c.Run},
		{"BOOKEND_CAUSES", strings.Join(c.Causes, ",")},
		{"BOOKEND_ATTEMPT", strconv.Itoa(int(c.Attempt))},
		{"BOOKEND_IMAGE", c.Image}, {"BOOKEND_PREVIOUS_IMAGE", c.PreviousImage}, {"BOOKEND_POD_HASH", c.PodHash},
		{"BOOKEND_FAILURE", c.Failure}, {ContextVariable, string(all)}, {"TRACEPARENT", a.TraceParent},
	}
}

func imageOf(images []*pb.Image, container string) *pb.Image {
	at := slices.IndexFunc(images, func(i *pb.Image) bool { return container == "" || i.GetContainer() == container })
	if at >= 0 {
		return images[at]
	}
	return nil
}
