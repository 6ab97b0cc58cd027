package story

import (
	"strconv"
	"strings"

	rollouts "github.com/argoproj/argo-rollouts/pkg/apis/rollouts/v1alpha1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// The kinds of workload.
const (
	Deployment  = "Deployment"
	StatefulSet = "StatefulSet"
	DaemonSet   = "DaemonSet"
	Rollout     = "Rollout"
)

// The strategies, beside each kind's default.
const (
	Recreate = "Recreate"
	OnDelete = "OnDelete"
	Steps    = "Steps"
)

const (
	// NameLabel has the workload's name on its pods.
	NameLabel = "app"
	// RestartedAt is the annotation that `kubectl rollout restart` sets.
	RestartedAt = "kubectl.kubernetes.io/restartedAt"

	repository = "lab.local/busybox:"
)

// Image returns the image that has this tag.
func Image(tag int) string { return repository + strconv.Itoa(tag) }

// Tag returns the image's tag, or 0.
func Tag(image string) int {
	tag, _ := strconv.Atoi(strings.TrimPrefix(image, repository))
	return tag
}

// Template returns a workload's pod template.
func Template(name string, tag int) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{NameLabel: name}},
		Spec: corev1.PodSpec{Containers: []corev1.Container{{
			Name: "app", Image: Image(tag), Command: []string{"sleep", "inf"},
			Resources: corev1.ResourceRequirements{
				Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("64Mi")},
			},
		}}},
	}
}

// Spelling returns the memory limit of a pod or a template, as it is written.
func Spelling(spec *corev1.PodSpec) string {
	return spec.Containers[0].Resources.Limits.Memory().String()
}

// Respelt writes the template's memory limit the other way.
func Respelt(t *corev1.PodTemplateSpec) {
	other := "64Mi"
	if Spelling(&t.Spec) == other {
		other = "67108864"
	}
	t.Spec.Containers[0].Resources.Limits[corev1.ResourceMemory] = resource.MustParse(other)
}

// Manifest returns the workload's object with this image, and with its strategy spelt out.
func (w Workload) Manifest(namespace string, tag int) client.Object {
	meta := metav1.ObjectMeta{Namespace: namespace, Name: w.Name, Annotations: map[string]string{}}
	for key, value := range w.Annotations {
		annotate(&meta, key, value)
	}
	template, deadline := Template(w.Name, tag), new(int32(ProgressDeadline.Seconds()))
	selector := &metav1.LabelSelector{MatchLabels: map[string]string{NameLabel: w.Name}}
	switch w.Kind {
	case Deployment:
		return &appsv1.Deployment{ObjectMeta: meta, Spec: appsv1.DeploymentSpec{
			Replicas: &w.Replicas, Selector: selector, Template: template, ProgressDeadlineSeconds: deadline,
			Strategy: w.deploymentStrategy(),
		}}
	case StatefulSet:
		return &appsv1.StatefulSet{ObjectMeta: meta, Spec: appsv1.StatefulSetSpec{
			Replicas: &w.Replicas, Selector: selector, Template: template, UpdateStrategy: w.statefulSetStrategy(),
		}}
	case DaemonSet:
		return &appsv1.DaemonSet{ObjectMeta: meta, Spec: appsv1.DaemonSetSpec{
			Selector: selector, Template: template, UpdateStrategy: w.daemonSetStrategy(),
		}}
	}
	return &rollouts.Rollout{ObjectMeta: meta, Spec: rollouts.RolloutSpec{
		Replicas: &w.Replicas, Selector: selector, Template: template, ProgressDeadlineSeconds: deadline,
		Strategy: w.rolloutStrategy(),
	}}
}

func quarter() *intstr.IntOrString { return new(intstr.FromString("25%")) }

func (w Workload) deploymentStrategy() appsv1.DeploymentStrategy {
	if w.Strategy == Recreate {
		return appsv1.DeploymentStrategy{Type: Recreate}
	}
	rolling := &appsv1.RollingUpdateDeployment{MaxUnavailable: quarter(), MaxSurge: quarter()}
	return appsv1.DeploymentStrategy{Type: appsv1.RollingUpdateDeploymentStrategyType, RollingUpdate: rolling}
}

func (w Workload) statefulSetStrategy() appsv1.StatefulSetUpdateStrategy {
	if w.Strategy == OnDelete {
		return appsv1.StatefulSetUpdateStrategy{Type: OnDelete}
	}
	rolling := &appsv1.RollingUpdateStatefulSetStrategy{Partition: new(int32(0))}
	return appsv1.StatefulSetUpdateStrategy{Type: appsv1.RollingUpdateStatefulSetStrategyType, RollingUpdate: rolling}
}

func (w Workload) daemonSetStrategy() appsv1.DaemonSetUpdateStrategy {
	if w.Strategy == OnDelete {
		return appsv1.DaemonSetUpdateStrategy{Type: OnDelete}
	}
	rolling := &appsv1.RollingUpdateDaemonSet{MaxUnavailable: new(intstr.FromInt32(1)), MaxSurge: new(intstr.FromInt32(0))}
	return appsv1.DaemonSetUpdateStrategy{Type: appsv1.RollingUpdateDaemonSetStrategyType, RollingUpdate: rolling}
}

func (w Workload) rolloutStrategy() rollouts.RolloutStrategy {
	canary := &rollouts.CanaryStrategy{MaxUnavailable: quarter(), MaxSurge: quarter()}
	if w.Strategy == Steps {
		canary.Steps = []rollouts.CanaryStep{{SetWeight: new(int32(50))}, {Pause: &rollouts.RolloutPause{}}}
	}
	return rollouts.RolloutStrategy{Canary: canary}
}

// Definitions returns the cast's Tasks, its ClusterTasks and its App. Every runner's task runs this command.
func (c Cast) Definitions(namespace string, command ...string) []client.Object {
	var objects []client.Object
	for _, t := range c.Tasks {
		meta := metav1.ObjectMeta{Name: t.Name}
		cluster := v1alpha1.ClusterTaskSpec{TaskSpec: c.spec(t, command), Enforced: t.Name == Policy}
		inNamespace := &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: namespace}}
		switch t.Name {
		case Policy:
			cluster.Attach = &v1alpha1.Attach{Phase: v1alpha1.PhasePre, NamespaceSelector: inNamespace}
		case Page:
			cluster.Attach = &v1alpha1.Attach{Phase: v1alpha1.PhaseOnFailure, NamespaceSelector: inNamespace}
		default:
			meta.Namespace = namespace
			task := &v1alpha1.Task{ObjectMeta: meta, Spec: cluster.TaskSpec}
			if t.Tool != "" {
				task = c.Define(namespace, t, 1, command...)
			}
			objects = append(objects, task)
			continue
		}
		objects = append(objects, &v1alpha1.ClusterTask{ObjectMeta: meta, Spec: cluster})
	}
	if c.HasApp {
		objects = append(objects, c.app(namespace))
	}
	return objects
}

func (c Cast) spec(t Task, command []string) v1alpha1.TaskSpec {
	spec := v1alpha1.TaskSpec{Mode: t.Mode, Retries: t.Retries, Timeout: &metav1.Duration{Duration: TaskTimeout}}
	spec.Irreversible = t.Irreversible
	if t.CancelOnSuperseded {
		spec.OnSuperseded = v1alpha1.Cancel
	}
	switch t.Executor {
	case v1alpha1.ExecutorJob:
		spec.Job = &v1alpha1.JobTask{FromWorkload: &v1alpha1.FromWorkload{Name: t.Member}, Command: command}
	case v1alpha1.ExecutorExec:
		spec.Exec = &v1alpha1.ExecTask{Command: command}
	case v1alpha1.ExecutorWait:
		spec.Wait = &v1alpha1.WaitTask{}
		if t.Name == AwaitJob {
			ofOwner := &metav1.LabelSelector{MatchLabels: map[string]string{JobLabel: JobOwner}}
			spec.Wait.For = []v1alpha1.WaitFor{{Kind: "Job", Selector: ofOwner}}
		} else if db, exists := c.Workload(Awaited); exists {
			spec.Wait.For = []v1alpha1.WaitFor{{Kind: db.Kind, Name: Awaited, Released: true}}
		}
	case v1alpha1.ExecutorWindow:
		spec.Window, spec.Timeout = window(), nil
	default:
		spec.Approval, spec.Timeout = &v1alpha1.ApprovalTask{}, nil
	}
	t.addRules(&spec)
	return spec
}
