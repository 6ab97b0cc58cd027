package cache

import (
	"context"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/await"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Waits reads the objects that `wait` tasks wait for.
type Waits struct {
	*Objects
	Pods  *Pods
	Plans *Plans
}

// Sight reads what a task waits for, in the task's namespace.
func (i *Waits) Sight(ctx context.Context, namespace string, t await.Target) await.Sighting {
	s := await.Sighting{Target: t}
	var err error
	switch key := t.Key(namespace); {
	case t.Selector != nil:
		var jobs batchv1.JobList
		err = i.Live.List(ctx, &jobs, client.InNamespace(namespace), client.MatchingLabelsSelector{Selector: t.Selector})
		s.Jobs = jobs.Items
	case !t.HasReleases:
		err = i.sightObject(ctx, key, &s)
	case t.Kind == workload.KindApp:
		err = i.sightApp(ctx, key, &s)
	default:
		err = i.sightWorkload(ctx, key, &s)
	}
	switch {
	case meta.IsNoMatchError(err):
		s.Unreadable = fmt.Sprintf("the cluster has no kind %s in %s", t.Kind, t.GroupVersion())
	case apierrors.IsForbidden(err):
		s.Unreadable = "the watcher may not get that kind: add it to the chart's watcher.waitsFor"
	case client.IgnoreNotFound(err) != nil:
		s.Unreadable = err.Error()
	}
	return s
}

func (i *Waits) sightWorkload(ctx context.Context, key workload.Key, s *await.Sighting) error {
	if err := i.Source.StartWatching(ctx, kinds.Named(key.Kind)); err != nil {
		return err
	}
	w, err := i.Workload(ctx, key, Cached)
	if w == nil || err != nil {
		return err
	}
	v, err := i.View(ctx, w)
	if err != nil {
		return err
	}
	if v.Pods, err = i.Pods.Of(ctx, v); err != nil {
		return err
	}
	s.View = &v
	if v.Current() && release.Begun(v.History.Head()) {
		s.Release = v.History.Head()
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(w.Object())
	s.Object = await.Read(&unstructured.Unstructured{Object: content})
	return err
}

// sightApp leaves out a release that is about to be replaced, because a member has a template that it does not have.
func (i *Waits) sightApp(ctx context.Context, key workload.Key, s *await.Sighting) error {
	ns, err := i.Namespace(ctx, key.Namespace, Cached)
	if err != nil {
		return err
	}
	if defined, err := i.Plans.App(ctx, ns, key.Name, nil, Cached); defined == nil || err != nil {
		return err
	}
	s.Object = &await.Object{}
	members, err := i.Plans.Members(ctx, key)
	s.Release = i.Releases.Latest(ctx, key)
	for _, m := range members {
		underWay := !m.Current() || !m.History.Head().Status.State.Finished()
		if underWay && s.Release != nil && s.Release.Status.State == v1alpha1.StateSucceeded {
			s.Release = nil
		}
	}
	return err
}

func (i *Waits) sightObject(ctx context.Context, key workload.Key, s *await.Sighting) error {
	mapping, err := i.Mapper.RESTMapping(s.GroupKind(), s.Version)
	if err != nil {
		return err
	}
	if mapping.Scope.Name() != meta.RESTScopeNameNamespace {
		return fmt.Errorf("a %s is in no namespace, and a task reads only its own", s.Kind)
	}
	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(s.GroupVersionKind)
	if err := i.Live.Get(ctx, key.ObjectKey(), obj); err != nil {
		return err
	}
	s.Object = await.Read(obj)
	return nil
}
