// Package keptn reads Keptn's manifests and yields Bookend's own types. No other package knows their format.
package keptn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Adapter holds the settings that Keptn took from its own deployment. A nil Adapter reads nothing.
type Adapter struct {
	// Namespace is where definitions are looked up after the workload's own.
	Namespace              string
	DenoImage, PythonImage string
}

// DefaultNamespace is where Keptn's chart installs.
const DefaultNamespace = "keptn-system"

// AddFlags adds the --keptn-… flags.
func (a *Adapter) AddFlags(f *pflag.FlagSet) {
	f.StringVar(&a.Namespace, "keptn-namespace", DefaultNamespace, "with --keptn: the namespace of shared definitions")
	f.StringVar(&a.DenoImage, "keptn-deno-image", "ghcr.io/keptn/deno-runtime:v3.0.1",
		"with --keptn: the image of Deno tasks")
	f.StringVar(&a.PythonImage, "keptn-python-image", "ghcr.io/keptn/python-runtime:v1.0.8",
		"with --keptn: the image of Python tasks")
}

const (
	defaultRetries              = 10
	defaultObservabilityTimeout = 5 * time.Minute
	// contextGrace is how long a workload that names its app waits for a KeptnAppContext of the same manifest.
	contextGrace = 10 * time.Second
)

// reading is one look at Keptn's objects for one namespace. It keeps the first error of the API.
type reading struct {
	*Adapter
	ctx       context.Context //nolint:containedctx // It lasts for one call.
	reader    client.Reader
	namespace string
	err       error
	settings  plan.Settings
}

// get looks in each namespace in turn.
func (r *reading) get(name string, into client.Object, namespaces ...string) bool {
	for _, namespace := range namespaces {
		err := r.reader.Get(r.ctx, client.ObjectKey{Namespace: namespace, Name: name}, into)
		if !apierrors.IsNotFound(err) {
			r.err = cmp.Or(r.err, err)
			if unreadable := workload.Unreadable(into); unreadable != nil {
				r.refuse("Keptn's definition %s in %s: %w", name, namespace, unreadable)
			}
			return err == nil
		}
	}
	return false
}

func (r *reading) lookUp(name string, into client.Object) bool {
	return r.get(name, into, r.namespace, r.Namespace)
}

func (r *reading) refuse(format string, args ...any) {
	r.settings.Err = errors.Join(r.settings.Err, fmt.Errorf(format, args...))
}

// Extend adds to a workload's settings what its Keptn keys ask for.
func (a *Adapter) Extend(
	ctx context.Context, reader client.Reader, w workload.Workload, ns *corev1.Namespace, own plan.Settings,
) (plan.Settings, error) {
	k := keysOf(w)
	if a == nil || !Enabled(ns) || !k.optedIn() {
		return own, nil
	}
	r := &reading{Adapter: a, ctx: ctx, reader: reader, namespace: ns.Name, settings: own}
	r.readConfig()
	member := k.member()
	version, err := k.version()
	if err != nil {
		r.refuse("%w", err)
	}
	r.settings.Version = cmp.Or(own.Version, version)

	var appContext AppContext
	hasContext := r.get(member.App, &appContext, ns.Name)
	if own.App == "" && (hasContext || k.namesApp()) {
		r.settings.App, r.settings.AppGrace = member.App, new(contextGrace)
	}
	about := taskContext{
		WorkloadName: member.App + "-" + member.Name, AppName: member.App, WorkloadVersion: version, ObjectType: "Workload",
		Metadata: k.metadata(appContext.Spec.Metadata),
	}
	r.addChecks(v1alpha1.PhasePre, about, k.list("pre-deployment-tasks"), k.list("pre-deployment-evaluations"))
	r.addChecks(v1alpha1.PhasePost, about, k.list("post-deployment-tasks"), k.list("post-deployment-evaluations"))
	return r.settings, r.err
}

// readConfig takes the newest KeptnConfig of Keptn's own namespace. A tenant's would govern every other namespace.
func (r *reading) readConfig() {
	var configs ConfigList
	r.err = cmp.Or(r.err, r.reader.List(r.ctx, &configs, client.InNamespace(r.Namespace)))
	var config Config
	if len(configs.Items) > 0 {
		config = slices.MaxFunc(configs.Items, func(a, b Config) int {
			return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
				strings.Compare(a.Name, b.Name))
		})
	}
	if blocks := config.Spec.BlockDeployment; blocks != nil && !*blocks {
		r.settings.Mode = v1alpha1.Advisory
	}
	timeout, err := duration(config.Spec.ObservabilityTimeout, defaultObservabilityTimeout)
	if err != nil {
		r.refuse("observabilityTimeout of KeptnConfig %s: %w", config.Name, err)
	}
	r.settings.DeployTimeout = cmp.Or(r.settings.DeployTimeout, timeout)
}

func duration(typed string, otherwise time.Duration) (time.Duration, error) {
	if typed == "" {
		return otherwise, nil
	}
	d, err := time.ParseDuration(typed)
	return cmp.Or(d, otherwise), err
}

// addChecks puts the evaluations after the tasks, as Keptn does.
func (r *reading) addChecks(phase v1alpha1.Phase, about taskContext, tasks, evaluations []string) {
	about.TaskType = string(phase)
	list := plan.List{Phase: phase}
	tasks = r.names(tasks)
	for _, name := range tasks {
		list.Entries = append(list.Entries, r.task(name, about))
	}
	for _, name := range r.names(evaluations) {
		list.Entries = append(list.Entries, r.evaluation(name, tasks)...)
	}
	if len(list.Entries) > 0 {
		r.settings.Lists = append(r.settings.Lists, list)
	}
}

// names tidies a list, and refuses what cannot be a name.
func (r *reading) names(typed []string) []string {
	var names []string
	for _, name := range typed {
		name = strings.ToLower(strings.TrimSpace(name))
		switch {
		case name == "" || slices.Contains(names, name):
		case !validName(name):
			r.refuse("%.80q is not the name of a Keptn definition", name)
		default:
			names = append(names, name)
		}
	}
	return names
}
