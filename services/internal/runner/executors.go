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
	// client is set once an executor that uses the cluster starts.
	client *kube.Client
}

// executorKinds is the registry of the executors.
var executorKinds = map[v1alpha1.Executor]executorKind{
	v1alpha1.ExecutorJob: {
		enabled: func(s supplies) bool { return s.jobs }, howToEnable: "they run with --jobs=false", usesCluster: true,
		start: func(ctx context.Context, s supplies) (attempt.Executor, error) {
			return job.Start(ctx, s.client, s.poolNames, s.pullPatience)
		},
	},
	v1alpha1.ExecutorExec: {
		enabled: func(s supplies) bool { return s.execDir != "" }, howToEnable: "set --exec-dir",
		start: func(_ context.Context, s supplies) (attempt.Executor, error) { return program.New(s.execDir) },
	},
	v1alpha1.ExecutorHTTP: {
		enabled: allowsAHost, howToEnable: "set --http-allow", usesCluster: true,
		start: func(_ context.Context, s supplies) (attempt.Executor, error) { return web.New(s.client, s.allow), nil },
	},
	v1alpha1.ExecutorMetric: {
		enabled: allowsAHost, howToEnable: "set --http-allow", usesCluster: true,
		start: func(_ context.Context, s supplies) (attempt.Executor, error) {
			return metric.Executor{Kube: s.client, Allow: s.allow}, nil
		},
	},
}

func allowsAHost(s supplies) bool { return len(s.allow) > 0 }

// startExecutors starts those that the options turn on. They last until ctx ends.
func (o *options) startExecutors(ctx context.Context) (map[v1alpha1.Executor]attempt.Executor, error) {
	allow, err := egress.ParseAllowList(command.List(o.httpAllow))
	if err != nil {
		return nil, err
	}
	s, executors := supplies{options: o, allow: allow}, map[v1alpha1.Executor]attempt.Executor{}
	for _, name := range slices.Sorted(maps.Keys(executorKinds)) {
		kind := executorKinds[name]
		if !kind.enabled(s) {
			continue
		}
		if kind.usesCluster && s.client == nil {
			if s.client, err = o.clusterClient(); err != nil {
				return nil, err
			}
		}
		if executors[name], err = kind.start(ctx, s); err != nil {
			return nil, err
		}
	}
	return executors, nil
}

func (o *options) clusterClient() (*kube.Client, error) {
	config, err := o.kube.ServiceREST()
	if err != nil {
		return nil, fmt.Errorf("%w (a runner for exec tasks alone takes --jobs=false)", err)
	}
	return kube.New(config)
}
