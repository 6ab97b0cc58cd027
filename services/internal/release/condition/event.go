package condition

import (
	"cmp"

	"github.com/google/cel-go/cel"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
)

// onEvent is the language of a subscription's `when`. Its `release` has the names that a task's has.
var onEvent = newLanguage(map[string]field[event.Event]{
	"event.type":    plain(cel.StringType, func(e event.Event) string { return string(e.Type()) }),
	"event.task":    plain(cel.StringType, func(e event.Event) string { return e.Data.GetRun().GetTask() }),
	"event.outcome": plain(cel.StringType, func(e event.Event) string { return e.Data.GetResult().GetOutcome() }),
	"event.phase": plain(cel.StringType, func(e event.Event) string {
		return cmp.Or(e.Data.GetRun().GetPhase(), e.Data.GetPhase())
	}),
	"event.reason": plain(cel.StringType, func(e event.Event) string {
		return cmp.Or(e.Data.GetResult().GetReason(), e.Data.GetReason())
	}),
	"event.warnings": plain(stringList, func(e event.Event) []string { return e.Data.GetWarnings() }),

	"release.namespace": ofWorkload(cel.StringType, (*pb.Workload).GetNamespace),
	"release.workload":  ofWorkload(cel.StringType, (*pb.Workload).GetName),
	"release.kind":      ofWorkload(cel.StringType, (*pb.Workload).GetKind),
	"release.labels":    ofWorkload(stringMap, (*pb.Workload).GetLabels),
	"release.replicas":  ofWorkload(cel.IntType, func(w *pb.Workload) int64 { return int64(w.GetReplicas()) }),
	"release.causes":    ofRelease(stringList, (*pb.Release).GetCauses),
	"release.version":   ofRelease(cel.StringType, (*pb.Release).GetVersion),
	"release.deployer":  ofRelease(cel.StringType, (*pb.Release).GetDeployer),
	"release.app":       ofRelease(cel.StringType, (*pb.Release).GetApp),
	"release.images":    ofRelease(stringMap, func(r *pb.Release) map[string]string { return imageMap(r.GetImages()) }),
	"release.previousImages": ofRelease(stringMap, func(r *pb.Release) map[string]string {
		return imageMap(r.GetPreviousImages())
	}),
	"release.image":         ofRelease(cel.StringType, func(r *pb.Release) string { return FirstImage(r).GetImage() }),
	"release.previousImage": ofRelease(cel.StringType, PreviousImage),
})

func ofWorkload[V any](typ *cel.Type, read func(*pb.Workload) V) field[event.Event] {
	return plain(typ, func(e event.Event) V { return read(e.Data.GetWorkload()) })
}

func ofRelease[V any](typ *cel.Type, read func(*pb.Release) V) field[event.Event] {
	return plain(typ, func(e event.Event) V { return read(e.Data.GetRelease()) })
}

// OnEvent compiles a subscription's `when`.
func OnEvent(expression string) (func(event.Event) (bool, error), error) {
	c, err := onEvent.compile(expression)
	if err != nil {
		return nil, err
	}
	return c.evaluate, nil
}

// FirstImage returns that of the release's first container, or nil.
func FirstImage(r *pb.Release) *pb.Image {
	if images := r.GetImages(); len(images) > 0 {
		return images[0]
	}
	return nil
}

// PreviousImage returns what the release's first container had in the last template that passed.
func PreviousImage(r *pb.Release) string {
	return imageMap(r.GetPreviousImages())[FirstImage(r).GetContainer()]
}

func imageMap(images []*pb.Image) map[string]string {
	all := map[string]string{}
	for _, i := range images {
		all[i.GetContainer()] = i.GetImage()
	}
	return all
}
