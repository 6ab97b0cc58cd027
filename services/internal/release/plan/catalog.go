package plan

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Definition is a Task or a ClusterTask.
type Definition struct {
	Kind string
	*v1alpha1.TaskSpec
	// Object is the one that defines the task.
	Object workload.Object
	// Digest, if set, takes the place of DigestOf the spec.
	Digest string
	// Problem says why the task cannot run. It then fails when its turn comes.
	Problem              string
	TimeoutCoversRetries bool
}

// DigestOf covers what a task runs. It leaves out when and how often, so that a longer timeout runs nothing again.
func DigestOf(spec *v1alpha1.TaskSpec) string {
	runs := v1alpha1.TaskSpec{
		Params: spec.Params, When: spec.When, Exec: spec.Exec, HTTP: spec.HTTP, Metric: spec.Metric,
		Approval: spec.Approval, Wait: spec.Wait, Window: spec.Window,
	}
	if spec.Job != nil {
		runs.Job = new(*spec.Job)
		runs.Job.TTLSecondsAfterFinished = nil
	}
	return workload.DigestOfValues(&runs)
}

// Catalog is the tasks that one namespace can use.
type Catalog struct {
	Namespace *corev1.Namespace
	Tasks     []v1alpha1.Task
	// ClusterTasks are in the order of their names.
	ClusterTasks []v1alpha1.ClusterTask
	// ClusterTasksHidden is set for a user of the command who may not read them.
	ClusterTasksHidden bool
	// Defaults are the watcher's.
	Defaults Choices
}

// Lookup finds a name as a Task, then as a ClusterTask. An enforced task is only ever the ClusterTask.
func (c Catalog) Lookup(name string, enforced bool) (Definition, bool) {
	for i := range c.Tasks {
		if c.Tasks[i].Name == name && !enforced {
			return define(v1alpha1.KindTask, &c.Tasks[i], &c.Tasks[i].Spec), true
		}
	}
	for i := range c.ClusterTasks {
		if t := &c.ClusterTasks[i]; t.Name == name {
			return define(v1alpha1.KindClusterTask, t, &t.Spec.TaskSpec), true
		}
	}
	return Definition{}, false
}

func define(kind string, obj workload.Object, spec *v1alpha1.TaskSpec) Definition {
	def := Definition{Kind: kind, TaskSpec: spec, Object: obj}
	if err := workload.Unreadable(obj); err != nil {
		def.Problem = fmt.Sprintf("%s %s: %v", kind, obj.GetName(), err)
	}
	return def
}

// attaches reports whether a ClusterTask joins the releases of a workload that has any of these sets of labels.
func (c Catalog) attaches(a *v1alpha1.Attach, workloadLabels []map[string]string) (bool, error) {
	for _, set := range workloadLabels {
		inNamespace, err := matches(a.NamespaceSelector, c.Namespace.Labels)
		if err != nil || !inNamespace {
			return false, err
		}
		if selected, err := matches(a.WorkloadSelector, set); selected || err != nil {
			return selected, err
		}
	}
	return false, nil
}

func matches(selector *metav1.LabelSelector, set labels.Set) (bool, error) {
	if selector == nil {
		return true, nil
	}
	s, err := metav1.LabelSelectorAsSelector(selector)
	if err != nil {
		return false, fmt.Errorf("selector: %w", err)
	}
	return s.Matches(set), nil
}

// Enabled reports whether the namespace's workloads are under Bookend.
func Enabled(ns *corev1.Namespace) bool { return ns.Labels[v1alpha1.EnabledLabel] == "true" }
