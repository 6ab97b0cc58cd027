package release

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// View is one workload as the watcher or admission sees it at one moment.
type View struct {
	Workload workload.Workload
	// Digest is that of the workload's template. It is empty while that template cannot be read.
	Digest    string
	Revisions workload.Revisions
	History   History
	// Predecessors and Referent are other workloads whose releases this one may have to wait for.
	Predecessors Predecessors
	Referent     *View
	// Pods are those that have not ended. Admission leaves them out where it has no need of them.
	Pods []Pod
	// Leaving are the pods of the workload's name that are being deleted, or that the garbage collector has yet to
	// delete. Unlike Pods, they include those of a revision or an earlier workload that is gone.
	Leaving []Pod
	// Warnings are the Kubernetes Events about unready pods and their owner.
	// They are there only until the new pods are up.
	Warnings []corev1.Event
	// LastPassed is the last template that passed, unless it is gone. It is there only when a release is to begin.
	LastPassed *corev1.PodTemplateSpec
	// Orphans is set, in a preview, if the workload does not exist yet and would adopt pods that run.
	Orphans bool
}

// Pod is a workload's pod, with the hash of the template on whose release it depends.
type Pod struct {
	*corev1.Pod
	Hash string
	// Node is set only for a pod of a DaemonSet.
	Node string
}

// Ready reports whether the pod's Ready condition is true.
func (p Pod) Ready() bool {
	return slices.ContainsFunc(p.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// NewView returns a view with no pods.
func NewView(w workload.Workload, revisions workload.Revisions, history History) View {
	return View{Workload: w, Digest: workload.Digest(w.Template()), Revisions: revisions, History: history}
}

// PodHash returns the controller's hash of the template, or nothing if it has made no revision of it yet.
func (v View) PodHash() string {
	if v.Digest == "" {
		return ""
	}
	if hash := v.Revisions.HashOf(v.Digest); hash != "" {
		return hash
	}
	// No revision has the digest if a webhook has changed them, as one does that rewrites images for a mirror.
	progressive, reports := v.Workload.(workload.Progressive)
	if !reports {
		return ""
	}
	reported, images := progressive.ReportedHash(v.Revisions), workload.Images(v.Workload.Template())
	// A controller that cannot create the revision still reports the one before.
	isEarlier := slices.ContainsFunc(v.History, func(rel *v1alpha1.Release) bool {
		return rel.Status.PodHash == reported && !slices.Equal(rel.Spec.Template.Images, images)
	})
	if isEarlier {
		return ""
	}
	return reported
}

// Progress is what the controller reports, but live only if the view has a ready pod of the template for each replica.
// After a quick change of scale, a controller can still count pods that it has deleted.
func (v View) Progress() *pb.Observation {
	podHash := v.PodHash()
	var ready int32
	for _, pod := range v.Pods {
		if (pod.Hash == podHash || podHash == "") && pod.Ready() && pod.DeletionTimestamp == nil {
			ready++
		}
	}
	o := v.Workload.Progress(podHash)
	o.PodHash, o.Replicas = podHash, v.Workload.Replicas()
	o.Live = o.GetLive() && ready >= o.GetReplicas()
	return o
}

// HasTemplateOf reports whether the release is of the template that the workload has now.
func (v View) HasTemplateOf(rel *v1alpha1.Release) bool {
	if v.Digest == "" {
		return false
	}
	stored := rel.Spec.Template
	if stored.Digest == v.Digest {
		return true
	}
	// The revision is read by today's code, so this holds whichever version of Bookend described the Release.
	if revision, found := v.Revisions.Find(rel.Status.PodHash); found && revision.Whole == v.Digest {
		return true
	}
	return stored.Digest == "" && stored.JSONDigest == workload.JSONDigest(v.Workload.Template())
}

// Current reports whether the latest release is still the workload's: it has not ended, and the template is its own.
func (v View) Current() bool {
	head := v.History.Head()
	return head != nil && head.Status.Ended == "" && v.HasTemplateOf(head)
}

// TemplateAdmitted reports whether a release that is kept lets pods of the workload's template run.
func (v View) TemplateAdmitted() bool {
	for i, rel := range v.History {
		if rel.Status.Admitted && v.HasTemplateOf(rel) && !decide.Revoked(v.History, i) {
			return !v.History.InOutage()
		}
	}
	return false
}

// PodsDependOn reports whether a pod may run only because of this release, and would lose that right with it.
func (v View) PodsDependOn(rel *v1alpha1.Release) bool {
	later := v.History[slices.Index(v.History, rel)+1:]
	return slices.ContainsFunc(v.Pods, func(pod Pod) bool {
		return History{rel}.Admits(pod.Hash) && !later.Admits(pod.Hash)
	})
}
