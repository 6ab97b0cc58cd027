package runner

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
)

type options struct {
	kube    command.Kube
	logging command.Logging
	status  command.Status
	nats    bus.Options

	cluster, execDir                 string
	poolNames, httpAllow, namespaces []string
	jobs                             bool
	concurrency                      int
	ackWait, drain, pullPatience     time.Duration
}

func (o *options) addFlags(f *pflag.FlagSet) {
	o.kube.AddFlags(f)
	o.logging.AddFlags(f)
	o.nats.AddFlags(f, "NATS servers, separated by commas (default nats://127.0.0.1:4222)")
	f.StringVar(&o.cluster, "cluster", "default", "the watcher's --cluster")
	f.StringSliceVar(&o.poolNames, "pools", []string{v1alpha1.DefaultPool}, "pools to take tasks from")
	f.StringSliceVar(&o.namespaces, "namespaces", nil,
		"the only namespaces whose tasks and subscriptions this runner takes; with none, it takes those of all")
	f.IntVar(&o.concurrency, "concurrency", 16, "attempts at once in each pool; a waiting Job does not count")
	f.BoolVar(&o.jobs, "jobs", true, "run job tasks, which takes access to the cluster")
	f.StringVar(&o.execDir, "exec-dir", "", "folder of the programs that exec tasks may run; with none, exec is off")
	f.StringSliceVar(&o.httpAllow, "http-allow", nil,
		"hosts that http tasks, metric tasks and subscriptions may reach, like example.com or *.example.com:8443; "+
			"with none, these are off")
	f.DurationVar(&o.ackWait, "ack-wait", 15*time.Second,
		"how long after a runner dies its attempts go to another; the same for a whole pool")
	f.DurationVar(&o.drain, "drain-timeout", 5*time.Minute, "how long attempts other than Jobs may go on after SIGTERM")
	f.DurationVar(&o.pullPatience, "image-pull-timeout", 30*time.Second,
		"how long a Job's image may fail to pull before the attempt fails")
	o.status.AddFlags(f, "")
}

// complete tidies the options and refuses those that cannot work.
func (o *options) complete() error {
	o.cluster = strings.ToLower(strings.TrimSpace(o.cluster))
	o.poolNames = slices.Compact(slices.Sorted(slices.Values(command.List(o.poolNames))))
	errs := []error{bus.CheckName("--cluster", o.cluster)}
	for _, name := range o.poolNames {
		errs = append(errs, bus.CheckName("--pools", name))
	}
	o.namespaces = slices.Compact(slices.Sorted(slices.Values(command.List(o.namespaces))))
	for _, name := range o.namespaces {
		errs = append(errs, bus.CheckName("--namespaces", name))
	}
	if len(o.poolNames) == 0 {
		errs = append(errs, errors.New("--pools names no pool"))
	}
	if o.concurrency < 1 {
		errs = append(errs, errors.New("--concurrency must be at least 1"))
	}
	if o.ackWait < time.Second {
		errs = append(errs, errors.New("--ack-wait must be at least 1s"))
	}
	return errors.Join(errs...)
}
