package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/cli/tasklog"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

// pageCluster lets the page do what the commands do, with the same kubeconfig.
type pageCluster struct {
	client client.WithWatch
	logs   tasklog.Reader
}

func newPageCluster(flags *eventFlags) (*pageCluster, error) {
	c, err := flags.client()
	if err != nil {
		return nil, err
	}
	if _, err := c.RESTMapper().RESTMapping(v1alpha1.GroupVersion.WithKind("Release").GroupKind()); err != nil {
		return nil, fmt.Errorf("the kubeconfig's cluster has no Bookend, or does not answer: %w", err)
	}
	logs, err := flags.logReader()
	return &pageCluster{client: c, logs: logs}, err
}

// find returns the Release that the page shows, if it is still its workload's current one.
func (p *pageCluster) find(ctx context.Context, shown *history.Release) (target, *v1alpha1.Release, error) {
	rel := &v1alpha1.Release{}
	err := p.client.Get(ctx, client.ObjectKey{Namespace: shown.Namespace, Name: shown.Name}, rel)
	switch {
	case apierrors.IsNotFound(err) || err == nil && string(rel.UID) != shown.UID:
		err = errors.New("the kubeconfig's cluster does not have this release")
	case err == nil && rel.Status.Ended != "":
		err = fmt.Errorf("%s is no longer the workload's current release", title(rel))
	}
	return target{Key: release.KeyOf(rel), client: p.client}, rel, err
}

func (p *pageCluster) Offers(ctx context.Context, shown *history.Release) ([]v1alpha1.Action, error) {
	t, rel, err := p.find(ctx, shown)
	if err != nil {
		return nil, err
	}
	origin, err := t.failedFirst(ctx, rel)
	if origin != nil {
		return nil, fmt.Errorf("it failed because %s did, so act on that release", title(origin))
	}
	return triage.Offers(rel), err
}

func (p *pageCluster) Act(ctx context.Context, shown *history.Release, action v1alpha1.Action) (string, error) {
	t, rel, err := p.find(ctx, shown)
	if err != nil {
		return "", err
	}
	result, err := t.submit(ctx, rel, action)
	for _, what := range result.passedOver {
		result.message += " This passed over " + what + "."
	}
	return result.message, err
}

// How much of a log the page shows.
const (
	pageLogLines = 2000
	pageLogBytes = 1 << 20
)

func (p *pageCluster) Log(ctx context.Context, namespace, run string) (string, bool, error) {
	var log strings.Builder
	options := corev1.PodLogOptions{TailLines: new(int64(pageLogLines)), LimitBytes: new(int64(pageLogBytes))}
	err := p.logs.FromPod(ctx, namespace, run, options, func(line string) { log.WriteString(line + "\n") })
	if errors.Is(err, tasklog.ErrNoLog) {
		return "", false, nil
	}
	return log.String(), err == nil, err
}
