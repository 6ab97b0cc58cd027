package attempt

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/param"
)

// Variable is one thing that a task is told.
type Variable struct{ Name, Value string }

// ContextVariable holds all the others as JSON.
const ContextVariable = "BOOKEND_CONTEXT"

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

	Params map[string]string `json:"params,omitempty"`
}

// Variables returns the task's environment.
func (a *Attempt) Variables() []Variable {
	variables, params := a.ReleaseVariables(), a.GetRequest().GetParams()
	for _, name := range slices.Sorted(maps.Keys(params)) {
		variables = append(variables, Variable{param.Variable(name), params[name]})
	}
	return variables
}

// ByName returns the same, for filling into a request.
func (a *Attempt) ByName() map[string]string {
	variables := map[string]string{}
	for _, v := range a.Variables() {
		variables[v.Name] = v.Value
	}
	return variables
}

// Image returns BOOKEND_IMAGE.
func (a *Attempt) Image() string {
	images, _ := a.images()
	return imageOf(images, a.GetRequest().GetContainer()).GetImage()
}

func (a *Attempt) images() (now, previous []*pb.Image) {
	if r := a.GetRequest(); len(r.GetImages()) > 0 {
		return r.GetImages(), r.GetPreviousImages()
	}
	return a.GetRelease().GetImages(), a.GetRelease().GetPreviousImages()
}

// ReleaseVariables leaves out the parameters, which a Job's pod has already.
func (a *Attempt) ReleaseVariables() []Variable {
	w, release, run := a.GetWorkload(), a.GetRelease(), a.GetRun()
	images, previous := a.images()
	image := imageOf(images, a.GetRequest().GetContainer())
	c := taskContext{
		Cluster: w.GetCluster(), Namespace: w.GetNamespace(), Kind: w.GetKind(), Workload: w.GetName(),
		Release: release.GetName(), Version: release.GetVersion(), Phase: run.GetPhase(), Task: run.GetTask(),
		Run:    run.GetId(),
		Causes: release.GetCauses(), Attempt: run.GetAttempt(), Image: image.GetImage(),
		PreviousImage: imageOf(previous, image.GetContainer()).GetImage(),
		PodHash:       release.GetPodHash(), Failure: a.GetRequest().GetFailure(), Params: a.GetRequest().GetParams(),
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
