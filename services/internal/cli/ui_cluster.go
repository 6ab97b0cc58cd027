package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/cli/tasklog"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/ui"
)

// pageCluster lets the page do what the commands do, with the same kubeconfig.
type pageCluster struct {
	client client.WithWatch
	logs   tasklog.Reader
	// namespace is empty for all.
	namespace string
}

func newPageCluster(cmd *cobra.Command, flags *eventFlags) (*pageCluster, error) {
	c, err := flags.client()
	if err != nil {
		return nil, err
	}
	if _, err := c.RESTMapper().RESTMapping(v1alpha1.GroupVersion.WithKind("Release").GroupKind()); err != nil {
		return nil, fmt.Errorf("the kubeconfig's cluster has no Bookend, or does not answer: %w", err)
	}
	namespace, namespaceErr := flags.visibleNamespace(cmd, c)
	logs, err := flags.logReader()
	return &pageCluster{client: c, logs: logs, namespace: namespace}, errors.Join(namespaceErr, err)
}

func (p *pageCluster) Follow(ctx context.Context, f ui.Follower) {
	for lasts := true; lasts; lasts = pause.For(ctx, time.Second) {
		all, version, err := listReleases(ctx, p.client, client.InNamespace(p.namespace))
		var changes watch.Interface
		if err == nil {
			changes, err = p.client.Watch(ctx, &v1alpha1.ReleaseList{}, client.InNamespace(p.namespace),
				&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: version}})
		}
		f.Listed(all, err)
		if err != nil {
			continue
		}
		for change := range changes.ResultChan() {
			if rel, ok := change.Object.(*v1alpha1.Release); ok {
				f.Changed(rel, change.Type == watch.Deleted)
			}
		}
	}
}

func (p *pageCluster) Act(ctx context.Context, rel *v1alpha1.Release, action v1alpha1.Action) (string, error) {
	_, answer, err := submit(ctx, p.client, rel, action)
	return answer, err
}

// How much of a log the page shows.
const (
	pageLogLines = 2000
	pageLogBytes = 1 << 20
)

// Log keeps the end, since that is where the error is. The API server's own limit on bytes would keep the start.
func (p *pageCluster) Log(ctx context.Context, namespace, run string) (ui.Log, error) {
	var lines []string
	var size int
	log := ui.Log{Found: true}
	// One line more shows whether there were any before.
	err := p.logs.FromPod(ctx, namespace, run, corev1.PodLogOptions{TailLines: new(int64(pageLogLines + 1))},
		func(line string) {
			lines, size = append(lines, line+"\n"), size+len(line)+1
			for size > pageLogBytes || len(lines) > pageLogLines {
				lines, size, log.Cut = lines[1:], size-len(lines[0]), true
			}
		})
	if errors.Is(err, tasklog.ErrNoLog) {
		return ui.Log{}, nil
	}
	log.Text = strings.Join(lines, "")
	return log, err
}
