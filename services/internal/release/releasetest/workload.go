package releasetest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// Workload is a workload with its releases. Each step returns it, so that a row of a table can chain them.
type Workload struct {
	Timeline
	// Around has all of the view but the history.
	Around release.View
	// Progress is what its controller says, whatever the object's status is.
	Progress *pb.Observation
	// Catalog has the tasks that it may list.
	Catalog plan.Catalog
	// Gate answers for its app. It may be nil.
	Gate func(*v1alpha1.Release) *pb.AppGate
}

// Deployment returns one named web. Each setting is an annotation like "pre=migrate", or a label like "review".
func Deployment(settings ...string) *Workload {
	return New(workload.KindDeployment, "web", settings...)
}

// Recreating gives a Deployment the strategy Recreate.
func (w *Workload) Recreating() *Workload { return w.Edit("{spec: {strategy: {type: Recreate}}}") }

// Canary returns a Rollout named web, whose steps 1 and 3 are pauses.
func Canary(settings ...string) *Workload {
	const steps = "{spec: {strategy: {canary: {steps: [{setWeight: 25}, {pause: {}}, {setWeight: 50}, {pause: {}}]}}}}"
	return New("Rollout", "web", settings...).Edit(steps)
}

// New returns a workload that has image 1 and no release.
func New(kind, name string, settings ...string) *Workload {
	w := &Workload{Timeline: Timeline{Now: Start}, Around: release.View{Workload: kinds.Named(kind).New()}}
	w.Catalog = Catalog()
	w.Edit(fmt.Sprintf(`{metadata: {namespace: shop, name: %s, uid: %[1]s, annotations: {}, labels: {}},
  spec: {template: {spec: {containers: [{name: app, image: "app:1"}]}}}}`, name))
	return w.set(settings)
}

func (w *Workload) set(settings []string) *Workload {
	obj := w.Around.Workload.Object()
	for _, setting := range settings {
		switch key, value, isAnnotation := strings.Cut(setting, "="); {
		case !isAnnotation:
			obj.GetLabels()[key] = "yes"
		case value == "":
			delete(obj.GetAnnotations(), v1alpha1.Prefix+key)
		default:
			obj.GetAnnotations()[v1alpha1.Prefix+key] = value
		}
	}
	return w
}

// View returns what the watcher would see.
func (w *Workload) View() release.View {
	v := w.Around
	v.Digest, v.History = workload.Digest(v.Workload.Template()), w.History
	return v
}

// Plan returns what applies to the workload now.
func (w *Workload) Plan() *plan.Plan {
	settings := plan.ReadSettings(w.Around.Workload.Object().GetAnnotations())
	return plan.Make(w.Around.Workload, settings, w.Catalog, v1alpha1.Blocking)
}

// Edit writes the fields of a manifest over the object's. No release hears of it.
func (w *Workload) Edit(manifest string) *Workload {
	utilruntime.Must(yaml.UnmarshalStrict([]byte(manifest), w.Around.Workload.Object()))
	return w
}

// Image sets the template's image to app:TAG. No release hears of it.
func (w *Workload) Image(tag int) *Workload {
	w.Around.Workload.Template().Spec.Containers[0].Image = fmt.Sprint("app:", tag)
	return w
}

// Revise has the controller turn to the template's revision. The hashes are h1, h2 and so on.
func (w *Workload) Revise() *Workload {
	v := w.View()
	revision := workload.Revision{
		Hash:    cmp.Or(v.Revisions.HashOf(v.Digest), fmt.Sprint("h", len(v.Revisions)+1)),
		Digests: workload.DigestsOf(v.Workload.Template()), Number: v.Revisions.Latest().Number + 1,
	}
	revision.Scalable = kinds.Named(v.Workload.Kind()).Revisions == workload.ReplicaSets
	isSame := func(r workload.Revision) bool { return r.Hash == revision.Hash }
	w.Around.Revisions = append(slices.DeleteFunc(v.Revisions, isSame), revision)
	return w
}

// CreateRelease adds the template's Release, which has not begun.
func (w *Workload) CreateRelease() *Workload {
	obj := w.Around.Workload.Object()
	owner := v1alpha1.WorkloadRef{Kind: w.Around.Workload.Kind(), Name: obj.GetName(), UID: obj.GetUID()}
	w.Create(owner, workload.Describe(w.Around.Workload.Template()))
	return w
}

// Begin starts a release of the template.
func (w *Workload) Begin() *Workload {
	w.CreateRelease().Progress = &pb.Observation{Waiting: workload.WaitingForPods}
	return w.Offer(&pb.Fact{Kind: &pb.Fact_Begin{Begin: lifecycle.Beginning(w.View(), w.Plan(), Settings)}})
}

// Deploy starts a release of another image.
func (w *Workload) Deploy(tag int) *Workload {
	return w.set([]string{"rolled-back="}).Image(tag).Revise().Begin()
}

// RollBack starts the release with which the watcher returns to this image.
func (w *Workload) RollBack(tag int) *Workload {
	return w.set([]string{"rolled-back=" + hold.RollbackTo(nil, w.History, w.Plan()).RolledBack}).
		Image(tag).Revise().Begin()
}

// Restart starts a release as `kubectl rollout restart` does.
func (w *Workload) Restart() *Workload {
	restartedAt := fmt.Sprint(len(w.History))
	w.Around.Workload.Template().Annotations = map[string]string{"kubectl.kubernetes.io/restartedAt": restartedAt}
	return w.Revise().Begin()
}

// Install gives the workload a first release that succeeded, with none of its tasks.
func (w *Workload) Install() *Workload {
	plain := New(w.Around.Workload.Kind(), w.Around.Workload.Object().GetName()).Deploy(1).Live()
	w.Timeline, w.Around.Revisions, w.Progress = plain.Timeline, plain.Around.Revisions, plain.Progress
	return w
}

// Pod adds a pod that has no gate.
func (w *Workload) Pod(name, hash string) *Workload {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: name}}
	w.Around.Pods = append(w.Around.Pods, release.Pod{Pod: pod, Hash: hash})
	return w
}

// On puts the last pod on a node, as a DaemonSet's pods are.
func (w *Workload) On(node string) *Workload {
	w.Around.Pods[len(w.Around.Pods)-1].Node = node
	return w
}

// ReadyPod adds a pod that is ready.
func (w *Workload) ReadyPod(name, hash string) *Workload {
	pods := w.Pod(name, hash).Around.Pods
	pods[len(pods)-1].Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	return w
}

// GatedPod adds a pod that has Bookend's gate.
func (w *Workload) GatedPod(name, hash string) *Workload {
	pods := w.Pod(name, hash).Around.Pods
	pods[len(pods)-1].Spec.SchedulingGates = []corev1.PodSchedulingGate{{Name: v1alpha1.Gate}}
	return w
}
