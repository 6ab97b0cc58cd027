package cli

import (
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/cli/manifests"
	"github.com/bookend-dev/bookend/services/internal/events/subscription"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// checkDefinitions has admission's own rules look at the tasks and subscriptions among the manifests.
func (r *planReport) checkDefinitions(objects []client.Object, now time.Time) {
	for _, obj := range objects {
		var err error
		switch o := obj.(type) {
		case *v1alpha1.Task:
			task := &v1alpha1.ClusterTask{ObjectMeta: o.ObjectMeta, Spec: v1alpha1.ClusterTaskSpec{TaskSpec: o.Spec}}
			err = r.checkTask(task, objects, now)
		case *v1alpha1.ClusterTask:
			err = r.checkTask(o, objects, now)
		case *v1alpha1.Subscription:
			_, err = subscription.Select(subscription.From(o), "")
		case *v1alpha1.ClusterSubscription:
			_, err = subscription.Select(o, "")
		}
		if err != nil {
			r.Problems = append(r.Problems, manifests.Refusal(obj.GetObjectKind().GroupVersionKind().Kind, obj.GetName(), err))
		}
	}
}

// checkTask looks for a cycle among the manifests. The plan of a workload shows one through tasks of the cluster.
func (r *planReport) checkTask(task *v1alpha1.ClusterTask, objects []client.Object, now time.Time) error {
	var others plan.Catalog
	for _, obj := range objects {
		if other, ok := obj.(*v1alpha1.Task); ok && other.Namespace == task.Namespace {
			others.Tasks = append(others.Tasks, *other)
		}
		if other, ok := obj.(*v1alpha1.ClusterTask); ok {
			others.ClusterTasks = append(others.ClusterTasks, *other)
		}
	}
	for _, warning := range plan.DefinitionWarnings(&task.Spec.TaskSpec) {
		r.Warnings = append(r.Warnings, "task "+task.Name+": "+warning)
	}
	return plan.Admit(task, others, now)
}
