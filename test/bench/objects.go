package bench

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/test/lab"
)

// The tasks' names.
const (
	pre  = "pre"
	post = "post"
)

// workloadName has no hyphen, so it is the first part of the name of each of its Jobs and pods.
func workloadName(n int) string { return fmt.Sprintf("w%05d", n) }

func deployment(name string) *appsv1.Deployment {
	labels := map[string]string{"app": name}
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{
			Name: name, Annotations: map[string]string{v1alpha1.Prefix + "pre": pre, v1alpha1.Prefix + "post": post},
		},
		Spec: appsv1.DeploymentSpec{Selector: &metav1.LabelSelector{MatchLabels: labels}, Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: lab.Busybox(1)}}},
		}},
	}
}

func taskPod() corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{Spec: corev1.PodSpec{
		RestartPolicy: corev1.RestartPolicyNever,
		Containers:    []corev1.Container{{Name: "task", Image: lab.Busybox(1), Command: []string{"true"}}},
	}}
}

func task(namespace, name string) *v1alpha1.Task {
	return &v1alpha1.Task{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name},
		Spec:       v1alpha1.TaskSpec{Job: &v1alpha1.JobTask{Template: new(taskPod())}},
	}
}

func job(workload, task string) *batchv1.Job {
	return &batchv1.Job{
		ObjectMeta: metav1.ObjectMeta{Name: workload + "-" + task},
		Spec:       batchv1.JobSpec{Template: taskPod(), BackoffLimit: new(int32(0))},
	}
}
