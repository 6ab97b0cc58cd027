package unused

import (
	"slices"
	"strings"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

const noTaskUse = "no workload, App, attach or used task refers to it"

func init() {
	rules = append(rules,
		rule{kind: v1alpha1.KindTask, aliases: []string{"bktask"}, crds: "Bookend", judge: tasks},
		rule{kind: v1alpha1.KindClusterTask, aliases: []string{"bkctask"}, crds: "Bookend", judge: clusterTasks},
	)
	keepers = append(keepers, keeper{kinds: []string{kindJob}, keep: neededJobs})
}

// neededJobs keeps a task's Job until its result is recorded, and while its logs explain a release that is failed.
func neededJobs(s *snapshot, kept refs) {
	isTasks := func(job *batchv1.Job) bool { return job.Labels[v1alpha1.RunLabel] != "" }
	if !slices.ContainsFunc(list[batchv1.Job](s, s.namespace), isTasks) {
		return
	}
	for _, rel := range list[v1alpha1.Release](s, s.namespace) {
		// A superseded release hands its running attempts on, and hears no more of them.
		if rel.Status.Ended == decide.EndSuperseded {
			continue
		}
		for _, attempt := range decide.OutstandingAttempts(rel) {
			kept[ref{kindJob, rel.Namespace, attempt.Subject.RunID()}] = true
		}
		for _, t := range rel.Status.Tasks {
			if rel.Status.Ended == "" && rel.Status.State == v1alpha1.StateFailed && t.State == v1alpha1.TaskFailed {
				kept[ref{kindJob, rel.Namespace, t.RunID}] = true
			}
		}
	}
}

func tasks(s *snapshot) (verdicts []verdict) {
	used := usedTasks(s, s.namespace)
	for _, t := range list[v1alpha1.Task](s, s.namespace) {
		verdicts = append(verdicts, judged(t, !used.has(v1alpha1.KindTask, t), noTaskUse, false))
	}
	return verdicts
}

func clusterTasks(s *snapshot) (verdicts []verdict) {
	used := usedTasks(s, "")
	for _, t := range list[v1alpha1.ClusterTask](s, "") {
		verdicts = append(verdicts, judged(t, !used.has(v1alpha1.KindClusterTask, t), noTaskUse, false))
	}
	return verdicts
}

// taskUses follows names as the watcher does: to a Task of the namespace, or else to a ClusterTask.
type taskUses struct {
	after      map[ref][]string
	used, seen refs
}

func (u taskUses) use(namespace, name string) {
	to := ref{v1alpha1.KindTask, namespace, name}
	if u.seen[to] {
		return
	}
	u.seen[to] = true
	if _, exists := u.after[to]; !exists {
		to = ref{v1alpha1.KindClusterTask, "", name}
	}
	u.used[to] = true
	for _, earlier := range u.after[to] {
		u.use(namespace, earlier)
	}
}

// useList takes every word for a name, so that a list that the watcher would refuse still protects its tasks.
func (u taskUses) useList(namespace, typed string) {
	for _, word := range strings.FieldsFunc(strings.ToLower(typed), func(r rune) bool {
		return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz0123456789.-:", r)
	}) {
		name, _, _ := strings.Cut(word, ":")
		u.use(namespace, name)
	}
}

func usedTasks(s *snapshot, namespace string) refs {
	u := taskUses{after: map[ref][]string{}, used: refs{}, seen: refs{}}
	own, shared := list[v1alpha1.Task](s, namespace), list[v1alpha1.ClusterTask](s, "")
	for _, t := range shared {
		u.after[ref{v1alpha1.KindClusterTask, "", t.Name}] = t.Spec.After
	}
	namespaces := map[string]bool{"": true}
	for _, t := range own {
		u.after[ref{v1alpha1.KindTask, t.Namespace, t.Name}], namespaces[t.Namespace] = t.Spec.After, true
	}
	for _, t := range own {
		if usedLabel(t) == "true" {
			u.use(t.Namespace, t.Name)
		}
	}
	for _, t := range shared {
		if t.Spec.Attach == nil && usedLabel(t) != "true" {
			continue
		}
		// A Task of the same name takes its place, unless it is enforced.
		// Selectors may come to match, so they are not heeded.
		for namespace := range namespaces {
			if namespace == "" || t.Spec.Attach != nil && !t.Spec.Enforced {
				u.use(namespace, t.Name)
			}
		}
	}
	for _, w := range workloads(s, namespace) {
		for key, value := range w.GetAnnotations() {
			if phase, ours := strings.CutPrefix(key, v1alpha1.Prefix); ours && v1alpha1.Phase(phase).Valid() {
				u.useList(w.GetNamespace(), value)
			}
		}
	}
	for _, a := range list[v1alpha1.App](s, namespace) {
		for _, names := range a.Spec.Lists() {
			u.useList(a.Namespace, strings.Join(names, ","))
		}
	}
	return u.used
}

func workloads(s *snapshot, namespace string) []client.Object {
	all := objectsOf(list[appsv1.Deployment](s, namespace))
	all = append(all, objectsOf(list[appsv1.StatefulSet](s, namespace))...)
	all = append(all, objectsOf(list[appsv1.DaemonSet](s, namespace))...)
	return append(all, objectsOf(list[rollouts.Rollout](s, namespace))...)
}

func objectsOf[P client.Object](typed []P) []client.Object {
	objects := make([]client.Object, len(typed))
	for i, obj := range typed {
		objects[i] = obj
	}
	return objects
}
