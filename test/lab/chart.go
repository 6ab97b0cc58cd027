package lab

import (
	"context"
	"crypto/rand"
	"os"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ChartFlags have Helm use the namespace bookend and the lab's images.
var ChartFlags = []string{
	"--namespace=bookend", "--set=image.repository=lab.local/bookend", "--set-string=image.tag=1",
	"--set=nats.image=" + NATSImage,
}

// Chart returns the chart's folder.
func Chart() string { return Repo("deploy", "helm", "bookend") }

// Helm installs or upgrades the chart, and waits for it.
func (c *Cluster) Helm(ctx context.Context, verb string, flags ...string) error {
	_, err := Run(ctx, "",
		slices.Concat([]string{"helm", verb, "bookend", Chart(), "--wait", "--timeout=4m"}, ChartFlags, flags)...)
	return err
}

// InstallChart installs it on a real node that has not had it.
func (c *Cluster) InstallChart(ctx context.Context, flags ...string) error {
	if err := c.PrepareForChart(ctx); err != nil {
		return err
	}
	return c.Helm(ctx, "install", flags...)
}

// PrepareForChart gives a real node the images and three volumes, and a namespace at the restricted Pod Security level.
func (c *Cluster) PrepareForChart(ctx context.Context) error {
	if err := c.LoadImages(ctx, Bookend(), NATS()); err != nil {
		return err
	}
	if err := c.Client.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: "bookend", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}); err != nil {
		return err
	}
	// There is no provisioner.
	for range 3 {
		if err := c.addVolume(ctx, "volume-"+strings.ToLower(rand.Text())); err != nil {
			return err
		}
	}
	return nil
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
