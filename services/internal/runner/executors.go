package runner

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
	"github.com/bookend-dev/bookend/services/internal/runner/egress"
	"github.com/bookend-dev/bookend/services/internal/runner/job"
	"github.com/bookend-dev/bookend/services/internal/runner/kube"
	"github.com/bookend-dev/bookend/services/internal/runner/metric"
	"github.com/bookend-dev/bookend/services/internal/runner/program"
	"github.com/bookend-dev/bookend/services/internal/runner/web"
)

// executorKind says when a runner has an executor, and how it starts it.
type executorKind struct {
	enabled func(supplies) bool
	// howToEnable goes into the result of a task that finds the executor off.
	howToEnable string
	usesCluster bool
	start       func(context.Context, supplies) (attempt.Executor, error)
}

// supplies are what executors are made from.
type supplies struct {
	*options
	allow egress.AllowList
	// client is nil if nothing that is turned on uses the cluster.
	client *kube.Client
}

// executorKinds is the registry of the executors.
var executorKinds = map[v1alpha1.Executor]executorKind{
	v1alpha1.ExecutorJob: {
		enabled: func(s supplies) bool { return s.jobs }, howToEnable: "they run with --jobs=false", usesCluster: true,
		start: func(ctx context.Context, s supplies) (attempt.Executor, error) {
			return job.Start(ctx, s.client, s.namespaces, s.poolNames, s.pullPatience)
		},
	},
	v1alpha1.ExecutorExec: {
		enabled: func(s supplies) bool { return s.execDir != "" }, howToEnable: "set --exec-dir",
		start: func(_ context.Context, s supplies) (attempt.Executor, error) { return program.New(s.execDir) },
	},
	v1alpha1.ExecutorHTTP: {
		enabled: allowsAHost, howToEnable: "set --http-allow, which is the pool's httpAllow in the chart", usesCluster: true,
		start: func(_ context.Context, s supplies) (attempt.Executor, error) { return web.New(s.client, s.allow), nil },
	},
	v1alpha1.ExecutorMetric: {
		enabled: allowsAHost, howToEnable: "set --http-allow, which is the pool's httpAllow in the chart", usesCluster: true,
		start: func(_ context.Context, s supplies) (attempt.Executor, error) {
			return metric.Executor{Kube: s.client, Allow: s.allow}, nil
		},
	},
}

func allowsAHost(s supplies) bool { return len(s.allow) > 0 }

func (o *options) supplies() (s supplies, err error) {
	s.options = o
	if s.allow, err = egress.ParseAllowList(command.List(o.httpAllow)); err != nil {
		return s, err
	}
	for _, kind := range executorKinds {
		if kind.enabled(s) && kind.usesCluster {
			s.client, err = o.clusterClient()
			break
		}
	}
	return s, err
}

// startExecutors starts those that the options turn on. They last until ctx ends.
func startExecutors(ctx context.Context, s supplies) (_ map[v1alpha1.Executor]attempt.Executor, err error) {
	executors := map[v1alpha1.Executor]attempt.Executor{}
	for _, name := range slices.Sorted(maps.Keys(executorKinds)) {
		if kind := executorKinds[name]; kind.enabled(s) {
			if executors[name], err = kind.start(ctx, s); err != nil {
				return nil, err
			}
		}
	}
	return executors, nil
}

func (o *options) clusterClient() (*kube.Client, error) {
	config, err := o.kube.REST()
	if err != nil {
		return nil, fmt.Errorf("%w (a runner for exec tasks alone takes --jobs=false)", err)
	}
	return kube.New(config)
}
