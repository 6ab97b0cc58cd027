// Package doctor looks for the reasons why Bookend would not do what its user expects.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/cli/natsfind"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// Finding is one thing that is wrong, or that could not be checked.
type Finding struct {
	// Unchecked is set when the check itself could not be made.
	Unchecked bool `json:"unchecked,omitempty"`
	// Warning is set for what keeps no task from running today.
	Warning bool   `json:"warning,omitempty"`
	Object  string `json:"object"`
	Message string `json:"message"`
}

// Exam is one run of the checks.
type Exam struct {
	Client client.Client
	// Namespace limits the checks on workloads. Empty is all.
	Namespace string
	// Cluster is the watcher's --cluster. Empty takes it from the Releases.
	Cluster string
	Dial    func(context.Context) (*bus.Conn, error)
	// Usages returns how full the chart's NATS servers are, or nothing for any other NATS.
	Usages func(context.Context) ([]natsfind.Usage, error)
	// Version is the command's own.
	Version string

	BookendNamespace, KeptnNamespace string

	keptn    *keptn.Adapter
	findings []Finding
	pools    map[string]bool
}

// Run returns the findings.
func (e *Exam) Run(ctx context.Context) ([]Finding, error) {
	e.findings, e.pools = []Finding{}, map[string]bool{}
	var releases v1alpha1.ReleaseList
	err := e.Client.List(ctx, &releases, client.InNamespace(e.Namespace))
	if lookup.Absent(err) {
		e.found("cluster", "Bookend's CRDs are not installed")
		return e.findings, nil
	}
	if err != nil {
		return nil, fmt.Errorf("list Releases: %w", err)
	}
	if e.Cluster == "" && len(releases.Items) > 0 {
		e.Cluster = releases.Items[0].Status.Cluster
	}
	e.Cluster = cmp.Or(e.Cluster, "default")
	e.checkWebhooks(ctx)
	e.checkOwnPods(ctx)
	e.checkReleases(releases.Items)
	e.checkDefinitions(ctx)
	if err := e.checkWorkloads(ctx); err != nil {
		return nil, err
	}
	e.checkNATS(ctx)
	return e.findings, nil
}

func (e *Exam) found(object, format string, args ...any) {
	e.findings = append(e.findings, Finding{Object: object, Message: fmt.Sprintf(format, args...)})
}

// warn passes over an empty message.
func (e *Exam) warn(object, message string) {
	if message != "" {
		e.findings = append(e.findings, Finding{Warning: true, Object: object, Message: message})
	}
}

func (e *Exam) unchecked(object string, why error) {
	finding := Finding{Unchecked: true, Object: object, Message: why.Error()}
	if refusal, ok := errors.AsType[*apierrors.StatusError](why); ok && apierrors.IsForbidden(why) &&
		refusal.Status().Details != nil {
		about := refusal.Status().Details
		finding.Message = "your role gives no access to " + strings.TrimSpace(about.Kind+" "+about.Name)
	}
	if !slices.Contains(e.findings, finding) {
		e.findings = append(e.findings, finding)
	}
}

// catalogs returns the tasks of each namespace.
func (e *Exam) catalogs(ctx context.Context) ([]plan.Catalog, error) {
	var namespaces corev1.NamespaceList
	var tasks v1alpha1.TaskList
	var clusterTasks v1alpha1.ClusterTaskList
	if e.Namespace != "" {
		namespaces.Items = make([]corev1.Namespace, 1)
		if err := e.Client.Get(ctx, client.ObjectKey{Name: e.Namespace}, &namespaces.Items[0]); err != nil {
			return nil, err
		}
	} else if err := e.Client.List(ctx, &namespaces); err != nil {
		return nil, err
	}
	if err := e.Client.List(ctx, &tasks, client.InNamespace(e.Namespace)); err != nil {
		return nil, err
	}
	err := e.Client.List(ctx, &clusterTasks)
	hidden := apierrors.IsForbidden(err)
	if err != nil && !hidden {
		return nil, err
	}
	byNamespace := map[string][]v1alpha1.Task{}
	for _, t := range tasks.Items {
		byNamespace[t.Namespace] = append(byNamespace[t.Namespace], t)
	}
	var catalogs []plan.Catalog
	for i, ns := range namespaces.Items {
		catalogs = append(catalogs, plan.Catalog{
			Namespace: &namespaces.Items[i], Tasks: byNamespace[ns.Name], ClusterTasks: clusterTasks.Items,
			ClusterTasksHidden: hidden,
		})
	}
	return catalogs, nil
}
