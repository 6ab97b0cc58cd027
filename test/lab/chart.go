package lab

import (
	"context"
	"fmt"
	"os"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Helm installs or upgrades the chart in the namespace bookend, with the lab's images, and waits for it.
func (c *Cluster) Helm(ctx context.Context, verb string, flags ...string) error {
	_, err := Run(ctx, "", append([]string{
		"helm", verb, "bookend", Repo("deploy", "helm", "bookend"), "--namespace=bookend", "--wait", "--timeout=4m",
		"--set=image.repository=lab.local/bookend", "--set-string=image.tag=1", "--set=nats.image=" + NATSImage,
	}, flags...)...)
	return err
}

// InstallChart gives a real node all that the chart needs, and installs it under the restricted Pod Security level.
func (c *Cluster) InstallChart(ctx context.Context, flags ...string) error {
	if err := c.LoadImages(ctx, Bookend(), NATS()); err != nil {
		return err
	}
	if err := c.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: "bookend", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}); err != nil {
		return err
	}
	// There is no provisioner.
	for i := range 3 {
		if err := c.addVolume(ctx, fmt.Sprintf("volume-%d", i)); err != nil {
			return err
		}
	}
	return c.Helm(ctx, "install", flags...)
}

func (c *Cluster) addVolume(ctx context.Context, name string) error {
	if err := os.Mkdir(c.path(name), 0o700); err != nil {
		return err
	}
	if err := os.Chmod(c.path(name), 0o777); err != nil {
		return err
	}
	return c.Client.Create(ctx,
		&corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: corev1.PersistentVolumeSpec{
			Capacity:               corev1.ResourceList{"storage": resource.MustParse("100Gi")},
			AccessModes:            []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: c.path(name)}},
		}})
}
