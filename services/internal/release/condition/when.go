package condition

import (
	"github.com/google/cel-go/cel"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Release is what `when` can read.
type Release struct {
	*v1alpha1.Release
	// Labels are the workload's or the App's own.
	Labels map[string]string
	// Changed has each path that changed, and those below it.
	Changed func() []string
	Params  map[string]string
}

var when = newLanguage(map[string]field[Release]{
	"release.namespace": plain(cel.StringType, func(r Release) string { return r.Namespace }),
	"release.workload":  plain(cel.StringType, func(r Release) string { return r.Spec.Workload.Name }),
	"release.kind":      plain(cel.StringType, func(r Release) string { return r.Spec.Workload.Kind }),
	"release.labels":    plain(stringMap, func(r Release) map[string]string { return r.Labels }),
	"release.causes":    plain(stringList, causes),
	"release.version":   plain(cel.StringType, func(r Release) string { return r.Status.Version }),
	"release.replicas":  plain(cel.IntType, func(r Release) int64 { return int64(r.Status.Progress.Replicas) }),
	"release.deployer":  plain(cel.StringType, func(r Release) string { return r.Status.Deployer }),
	"release.changed":   plain(stringList, func(r Release) []string { return r.Changed() }),
	"release.images": plain(stringMap, func(r Release) map[string]string {
		return byContainer(r.Spec.Template.Images)
	}),
	"release.previousImages": plain(stringMap, func(r Release) map[string]string {
		return byContainer(r.Status.PreviousImages)
	}),
	"release.image": plain(cel.StringType, func(r Release) string { return firstImage(r).Image }),
	"release.previousImage": plain(cel.StringType, func(r Release) string {
		return byContainer(r.Status.PreviousImages)[firstImage(r).Container]
	}),
	"params": plain(stringMap, func(r Release) map[string]string { return r.Params }),
})

// CheckWhen returns what is wrong with a `when`, in a task that has these parameters.
func CheckWhen(expression string, params map[string]string) error {
	c, err := when.compile(expression)
	if err != nil {
		return err
	}
	return c.checkParams(params)
}

// When reports whether a task runs for the release.
func When(expression string, r Release) (bool, error) {
	c, err := when.compile(expression)
	if err != nil {
		return false, err
	}
	return c.evaluate(r)
}

func causes(r Release) []string {
	names := make([]string, len(r.Status.Causes))
	for i, cause := range r.Status.Causes {
		names[i] = string(cause)
	}
	return names
}

func byContainer(images []v1alpha1.Image) map[string]string {
	all := map[string]string{}
	for _, i := range images {
		all[i.Container] = i.Image
	}
	return all
}

func firstImage(r Release) v1alpha1.Image {
	if images := r.Spec.Template.Images; len(images) > 0 {
		return images[0]
	}
	return v1alpha1.Image{}
}
