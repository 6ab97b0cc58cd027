package doctor

import (
	"cmp"
	"context"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// checkReadable names an object that has a field which Bookend cannot read.
func (e *Exam) checkReadable(obj client.Object) {
	if err := workload.Unreadable(obj); err != nil {
		// It was read through the same scheme.
		kind, _ := e.Client.GroupVersionKindFor(obj)
		e.found(path.Join(obj.GetNamespace(), strings.ToLower(kind.Kind), obj.GetName()), "%v", err)
	}
}

// checkDefinitions looks for unreadable objects of the kinds that no other check names.
func (e *Exam) checkDefinitions(ctx context.Context) {
	lists := []client.ObjectList{
		&v1alpha1.TaskList{}, &v1alpha1.ClusterTaskList{}, &v1alpha1.AppList{}, &v1alpha1.SubscriptionList{},
	}
	if e.Namespace == "" {
		lists = append(lists, &v1alpha1.ClusterSubscriptionList{})
	}
	if e.keptn != nil {
		lists = append(lists, keptn.Lists()...)
	}
	for _, list := range lists {
		if err := e.Client.List(ctx, list, client.InNamespace(e.Namespace)); err != nil && !lookup.Absent(err) {
			e.unchecked("definitions", err)
		}
		// Each is a list, so this cannot fail.
		_ = meta.EachListItem(list, func(item runtime.Object) error {
			obj, _ := item.(client.Object)
			e.checkReadable(obj)
			return nil
		})
	}
}

// checkReleases passes on what the watcher has found out.
func (e *Exam) checkReleases(releases []v1alpha1.Release) {
	var streamTrouble string
	for i := range releases {
		rel := &releases[i]
		e.checkReadable(rel)
		if rel.Status.Ended != "" {
			continue
		}
		streamTrouble = cmp.Or(streamTrouble, rel.Status.StreamTrouble)
		object := rel.Namespace + "/" + release.KeyOf(rel).String()
		if rel.Status.Slipped && !rel.Status.Admitted {
			e.found(object, "a pod of its held template got past the hold, and may be serving")
		}
		if rel.Status.Danger != "" {
			e.found(object, "%s", rel.Status.Danger)
		}
	}
	if streamTrouble != "" {
		e.found("nats", "tasks wait, because %s", streamTrouble)
	}
}
