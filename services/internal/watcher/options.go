package watcher

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/pflag"
	registrationv1 "k8s.io/api/admissionregistration/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/watcher/engine"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
)

type options struct {
	kube     command.Kube
	logging  command.Logging
	status   command.Status
	nats     bus.Options
	stream   bus.StreamOptions
	limits   v1alpha1.Limits
	hooks    webhooks.Settings
	keptn    keptn.Adapter
	defaults plan.Choices
	// subscribers is typedSubscribers, read.
	subscribers      engine.Subscribers
	typedSubscribers []string

	rollback, doneAfter, maxRestarts    string
	cluster, mode                       string
	natsListen, dataDir                 string
	webhookListen, tlsDir               string
	observeOnly, install, leaderElect   bool
	readKeptn, registerWebhooks         bool
	lenientWorkloads                    bool
	lease, certLifetime, unusedInterval time.Duration
	lockTimeout                         time.Duration
}

func (o *options) addFlags(f *pflag.FlagSet) {
	o.kube.AddFlags(f)
	o.logging.AddFlags(f)
	o.nats.AddFlags(f, "NATS servers, separated by commas; with none, the watcher runs one itself")
	f.StringVar(&o.natsListen, "nats-listen", "127.0.0.1:4222", "IP address and port of the embedded NATS server")
	f.StringVar(&o.dataDir, "data-dir", "bookend-data", "where the embedded NATS server stores events")
	f.IntVar(&o.stream.Replicas, "stream-replicas", 1, "copies of the stream")
	f.DurationVar(&o.stream.Retention, "retention", 90*24*time.Hour, "how long the stream keeps an event; 0 is for ever")
	f.StringSliceVar(&o.typedSubscribers, "subscribers", nil,
		"subscribers that get a consumer for some namespaces alone, like team=shop+cart")

	f.StringVar(&o.cluster, "cluster", "default", "this cluster's name in subjects")
	f.StringVar(&o.hooks.Namespace, "namespace", "bookend",
		"namespace of the watcher's Leases and certificate, in which nothing is held")
	f.StringVar(&o.mode, "mode", string(v1alpha1.Blocking),
		"mode of tasks that have no other: blocking, advisory or non-blocking")
	f.StringVar(&o.rollback, "rollback", plan.RollbackNever,
		"bookend.dev/rollback of workloads that have no other: false, true or always")
	f.StringVar(&o.doneAfter, "done-after", plan.DoneAfterPods,
		"bookend.dev/done-after of workloads that have no other: pods or post")
	f.StringVar(&o.maxRestarts, "max-restarts", "0",
		"bookend.dev/max-restarts of workloads that have no other; 0 is no limit")
	f.BoolVar(&o.observeOnly, "observe-only", false, "publish events and run tasks, but serve no webhook and hold nothing")
	f.BoolVar(&o.readKeptn, "keptn", false, "read Keptn's annotations and definitions too")
	o.keptn.AddFlags(f)
	f.BoolVar(&o.install, "install", true, "create or update the CRDs and the watcher's namespace on start")
	f.BoolVar(&o.leaderElect, "leader-elect", true, "decide only while holding the lease")
	f.DurationVar(&o.lease, "lease-duration", 15*time.Second, "how long after a leader dies another takes over")
	f.DurationVar(&o.unusedInterval, "unused-interval", 0,
		"how often to scan the cluster for unused objects, for a gauge and workload.unused; 0 is never")
	o.status.AddFlags(f, "127.0.0.1:8080")

	f.StringVar(&o.webhookListen, "webhook-listen", ":9443", "address of the webhooks")
	f.StringVar(&o.hooks.URL, "webhook-url", "", "https URL at which the API server reaches --webhook-listen")
	f.StringVar(&o.hooks.Service, "webhook-service", "", "Service in --namespace whose port 443 leads to --webhook-listen")
	f.BoolVar(&o.registerWebhooks, "register-webhooks", true,
		"create the webhook configurations; with false, only fill in the CA bundle of the chart's")
	f.StringVar(&o.tlsDir, "tls-dir", "",
		"folder with tls.crt, tls.key and ca.crt; with none, the watcher makes and renews its own")
	f.DurationVar(&o.certLifetime, "cert-lifetime", 365*24*time.Hour,
		"life of the watcher's own certificate, which is renewed at half of it")
	f.BoolVar(&o.lenientWorkloads, "lenient-workloads", false,
		"while no watcher answers, accept new templates instead of refusing them")

	f.DurationVar(&o.limits.MissingTask.Duration, "missing-task-timeout", 10*time.Minute,
		"how long a release waits for a Task to exist, or for a parameter to be set")
	f.DurationVar(&o.lockTimeout, "lock-timeout", 2*time.Hour, "how long a task waits for its lock")
	f.DurationVar(&o.limits.Queue.Duration, "queue-timeout", 10*time.Minute, "how long a request waits for a runner")
	f.DurationVar(&o.limits.Grace.Duration, "result-grace", time.Minute,
		"how long past a task's timeout its result is waited for")
	f.DurationVar(&o.limits.Deploy.Duration, "deploy-timeout", time.Hour,
		"how long a release, or one canary step, may take to go live")
	f.DurationVar(&o.limits.Pause.Duration, "pause-timeout", 7*24*time.Hour, "how long a release may stay paused")
}

// complete tidies the options and refuses those that cannot work.
func (o *options) complete() error {
	o.cluster = strings.ToLower(strings.TrimSpace(o.cluster))
	mode, err := plan.ParseMode(o.mode)
	o.mode = string(mode)
	errs := []error{bus.CheckName("--cluster", o.cluster), bus.CheckName("--namespace", o.hooks.Namespace)}
	if err != nil {
		errs = append(errs, fmt.Errorf("--mode: %w", err))
	}
	o.subscribers, err = engine.ParseSubscribers(command.List(o.typedSubscribers))
	errs = append(errs, err)
	for _, choice := range []struct{ flag, typed string }{
		{"rollback", o.rollback}, {"done-after", o.doneAfter}, {"max-restarts", o.maxRestarts},
	} {
		if err := o.defaults.Read(v1alpha1.Prefix+choice.flag, choice.typed); err != nil {
			errs = append(errs, fmt.Errorf("--%s: %w", choice.flag, err))
		}
	}
	for _, d := range []struct {
		flag         string
		value, least time.Duration
	}{
		{"missing-task-timeout", o.limits.MissingTask.Duration, time.Second},
		{"queue-timeout", o.limits.Queue.Duration, time.Second},
		{"result-grace", o.limits.Grace.Duration, time.Second}, {"deploy-timeout", o.limits.Deploy.Duration, time.Second},
		{"pause-timeout", o.limits.Pause.Duration, time.Second}, {"lease-duration", o.lease, 2 * time.Second},
		{"lock-timeout", o.lockTimeout, time.Second}, {"cert-lifetime", o.certLifetime, 10 * time.Second},
	} {
		if d.value < d.least {
			errs = append(errs, fmt.Errorf("--%s must be at least %s", d.flag, d.least))
		}
	}
	if o.unusedInterval != 0 && o.unusedInterval < time.Second {
		errs = append(errs, errors.New("--unused-interval must be 0 or at least 1s"))
	}
	if o.stream.Retention != 0 && o.stream.Retention < time.Hour {
		errs = append(errs, errors.New("--retention must be 0 or at least 1h: requests and claims live in the stream"))
	}
	if o.stream.Replicas < 1 || o.stream.Replicas > 5 || o.stream.Replicas > 1 && o.nats.URL == "" {
		errs = append(errs, errors.New("--stream-replicas must be from 1 to 5, and 1 with no --nats-url"))
	}
	o.hooks.WorkloadPolicy = registrationv1.Fail
	if o.lenientWorkloads {
		o.hooks.WorkloadPolicy = registrationv1.Ignore
	}
	o.hooks.Keptn = o.readKeptn
	if !o.observeOnly {
		_, err := o.webhookHost()
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// adapter is nil unless Keptn's formats are read.
func (o *options) adapter() *keptn.Adapter {
	if o.readKeptn {
		return &o.keptn
	}
	return nil
}

// webhookHost returns the name that the certificate must have.
func (o *options) webhookHost() (string, error) {
	if (o.hooks.URL == "") == (o.hooks.Service == "") {
		return "", errors.New("set one of --webhook-url and --webhook-service, " +
			"or --observe-only if the API server cannot reach the watcher")
	}
	if o.hooks.Service != "" {
		return o.hooks.Service + "." + o.hooks.Namespace + ".svc", nil
	}
	u, err := url.Parse(o.hooks.URL)
	if err != nil || u.Scheme != "https" || u.Hostname() == "" {
		return "", fmt.Errorf("--webhook-url: %q is not a URL like https://192.0.2.10:9443", o.hooks.URL)
	}
	return u.Hostname(), nil
}
