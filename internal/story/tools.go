package story

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Tool is what deploys a cast's objects, one at a time.
type Tool string

// The tools. With none, the tasks are defined once, by somebody else.
const (
	Helm    Tool = "helm"
	ArgoCD  Tool = "argocd-controller"
	Flux    Tool = "kustomize-controller"
	Kubectl Tool = "kubectl-client-side-apply"
)

const (
	// VersionLabel has the image's tag, on each object of a chart that is Labelled.
	VersionLabel = "app.kubernetes.io/version"
	// PromisedGap is the longest time between a tool's workloads and its Tasks that always has to be borne.
	PromisedGap = 1500 * time.Millisecond
)

// Chart says how a workload or a task is deployed.
type Chart struct {
	Tool Tool
	// Labelled is set if its objects have the VersionLabel.
	Labelled bool
}

// mark gives an object what its tool would, for the version that has this tag.
func (c Chart) mark(obj client.Object, tag int) {
	if c.Tool == "" {
		return
	}
	own, annotations := labels.Merge(obj.GetLabels(), nil), labels.Merge(obj.GetAnnotations(), nil)
	switch c.Tool {
	case Helm:
		annotations["meta.helm.sh/release-name"] = AppName
	case ArgoCD:
		annotations["argocd.argoproj.io/tracking-id"] = AppName + ":" + obj.GetName()
	case Flux:
		own["kustomize.toolkit.fluxcd.io/name"] = AppName
	}
	if c.Labelled {
		own[VersionLabel] = strconv.Itoa(tag)
	}
	obj.SetLabels(own)
	obj.SetAnnotations(annotations)
	obj.SetManagedFields([]metav1.ManagedFieldsEntry{{Manager: string(c.Tool)}})
}

// Define returns a task of the chart as the version with this tag has it. The tag is the last word of its command.
func (c Cast) Define(namespace string, t Task, tag int, command ...string) *v1alpha1.Task {
	task := &v1alpha1.Task{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: t.Name},
		Spec:       c.spec(t, append(slices.Clone(command), strconv.Itoa(tag))),
	}
	if t.OwnPod {
		task.Spec.Job.FromWorkload, task.Spec.Job.Template = nil, new(Template(t.Name, tag))
	}
	t.mark(task, tag)
	return task
}

// DefinitionOf returns the tag of the definition that has this command, or 0 for a task that is in no chart.
func DefinitionOf(command []string) int {
	if len(command) == 0 {
		return 0
	}
	tag, _ := strconv.Atoi(command[len(command)-1])
	return tag
}

// DrawWithTools returns DrawWithRules' story, which in half of the cases a tool deploys. Its migrations and its smoke
// test are then in the chart, and most deploys change their definitions with the workloads.
func DrawWithTools(seed uint64) Story {
	d := &drawing{Rand: Dice(seed, 3), story: DrawWithRules(seed)}
	if d.oneIn(2) {
		return d.story
	}
	chart := Chart{Tool: pick(d.Rand, Helm, Helm, ArgoCD, Flux, Kubectl), Labelled: d.oneIn(3)}
	for i := range d.story.Workloads {
		d.story.Workloads[i].Chart = chart
	}
	for i := range d.story.Tasks {
		if t := &d.story.Tasks[i]; t.Name == Migrate || t.Name == AppMigrate || t.Name == Smoke {
			t.Chart, t.OwnPod = chart, t.Executor == v1alpha1.ExecutorJob && d.oneIn(2)
			if t.OwnPod {
				t.Member = ""
			}
		}
	}
	drawn := d.story.Ops
	for d.story.Ops = nil; len(drawn) > 0; {
		count := 1
		for count < len(drawn) && isOneDeploy(drawn[:count+1]) {
			count++
		}
		if drawn[0].Verb == Apply && !d.oneIn(5) {
			d.story.Ops = append(d.story.Ops, d.asDeploy(chart.Tool, drawn[:count]))
		} else {
			d.story.Ops = append(d.story.Ops, drawn[:count]...)
		}
		drawn = drawn[count:]
	}
	return d.story
}

// isOneDeploy reports whether the last operation applies one more workload, after the others have.
func isOneDeploy(ops []Op) bool {
	last := ops[len(ops)-1]
	return last.Verb == Apply && !slices.ContainsFunc(ops[:len(ops)-1], func(op Op) bool {
		return op.Verb != Apply || op.Target == last.Target
	})
}

// kindOrder is that of Helm and Argo CD, which leave every custom kind for last.
var kindOrder = []string{DaemonSet, Deployment, StatefulSet, Rollout}

// asDeploy puts the applies in the tool's order, with gaps, and has the Tasks change with them.
func (d *drawing) asDeploy(tool Tool, applies []Op) Op {
	parts := slices.Clone(applies)
	if tool != Kubectl {
		slices.SortFunc(parts, func(a, b Op) int {
			first, _ := d.story.Workload(a.Target)
			second, _ := d.story.Workload(b.Target)
			return cmp.Or(slices.Index(kindOrder, first.Kind)-slices.Index(kindOrder, second.Kind),
				cmp.Compare(a.Target, b.Target))
		})
	}
	for i := range parts[1:] {
		parts[i+1].Gap = pick(d.Rand, 0, 100*time.Millisecond, 500*time.Millisecond)
	}
	define := Op{Verb: Define, N: applies[0].N, Steps: applies[0].Steps, Seed: d.Uint64()}
	if tool == Kubectl && d.oneIn(2) {
		// It goes by the order of the files.
		parts[0].Gap = pick(d.Rand, 0, PromisedGap)
		return Op{Verb: Deploy, Parts: append([]Op{define}, parts...)}
	}
	define.Gap = pick(d.Rand, 0, 200*time.Millisecond, PromisedGap, PromisedGap, 8*time.Second, 30*time.Second)
	return Op{Verb: Deploy, Parts: append(parts, define)}
}
