package story

import (
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

const (
	// Selected is a value of the annotation "app" that stands for the label by which the App selects its members.
	Selected = "selected"
	partOf   = "app.kubernetes.io/part-of"
	// JobOwner is the workload whose chart may have a Job of its own.
	JobOwner = "api"
	// JobLabel marks such a Job.
	JobLabel = "job-of"
)

// InApp reports whether the workload names the App, or has the label that the App selects.
func InApp(obj client.Object) bool {
	return obj.GetAnnotations()[v1alpha1.AppAnnotation] == AppName || obj.GetLabels()[partOf] == AppName
}

func (c Cast) app(namespace string) *v1alpha1.App {
	app := &v1alpha1.App{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: AppName}, Spec: v1alpha1.AppSpec{
		Selector: &metav1.LabelSelector{MatchLabels: map[string]string{partOf: AppName}},
		Pre:      []string{AppMigrate}, Post: []string{AppSmoke},
	}}
	if _, hasMid := c.Task(AppAlter); hasMid {
		app.Spec.Mid = []string{AppAlter}
	}
	return app
}

// drawMid gives some of the workloads that have the strategy Recreate a mid task, or their app one.
func (d *drawing) drawMid() {
	var ofApp bool
	for _, w := range d.story.Workloads {
		if w.Strategy == Recreate && d.oneIn(2) {
			w.Annotations["mid"] = Alter
		}
		ofApp = ofApp || w.Strategy == Recreate && w.Annotations["app"] != "" && !d.oneIn(3)
	}
	for _, name := range []string{Alter, AppAlter} {
		task := Task{Name: name, Executor: pick(d.Rand, v1alpha1.ExecutorJob, v1alpha1.ExecutorExec), Mode: v1alpha1.Blocking}
		if name == Alter || ofApp {
			d.story.Tasks = append(d.story.Tasks, task)
		}
	}
}

// drawSource has most of the app's Jobs name the member that they are copied from.
func (d *drawing) drawSource() {
	source := d.target()
	for i := range d.story.Tasks {
		t := &d.story.Tasks[i]
		if isApps := t.Name == AppMigrate || t.Name == AppAlter || t.Name == AppSmoke; isApps && !d.oneIn(5) &&
			t.Executor == v1alpha1.ExecutorJob {
			t.Member = source
		}
	}
}

// Job returns the Job that JobOwner's chart has for an image.
func Job(namespace, name string, tag int) *batchv1.Job {
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: map[string]string{JobLabel: JobOwner}},
		Spec:       batchv1.JobSpec{Template: Template(name, tag)},
	}
}
