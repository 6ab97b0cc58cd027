// Package admission holds the webhooks, which every watcher serves, and their registration.
package admission

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/services/internal/watcher/cache"
	"github.com/bookend-dev/bookend/services/internal/watcher/store"
)

// The webhooks' names, which are also their paths.
const (
	hookWorkloads     = "workloads"
	hookStatus        = "status"
	hookPods          = "pods"
	hookReleases      = "releases"
	hookRecords       = "records"
	hookCopies        = "copies"
	hookReplicaSets   = "replicasets"
	hookScaleDowns    = "scaledowns"
	hookDaemons       = "daemons"
	hookRevisions     = "revisions"
	hookTasks         = "tasks"
	hookSubscriptions = "subscriptions"
	hookNamespaces    = "namespaces"
)

var latency = promauto.NewHistogramVec(prometheus.HistogramOpts{
	Name: "bookend_admission_duration_seconds", Help: "Time spent in a webhook's handler.",
	Buckets: []float64{.0005, .001, .0025, .005, .01, .025, .1, .5, 2.5},
}, []string{"webhook"})

// Hooks answers the API server.
type Hooks struct {
	Inventory *cache.Inventory
	Cluster   store.Cluster
	Clock     clock.PassiveClock
	// User is the name by which the API server knows the watcher.
	User string
	// FixedStatefulSetHistory is set if the API server lets no StatefulSet's revisionHistoryLimit change.
	FixedStatefulSetHistory bool
	// Client asks the API server what a user may do, and which subscriptions there are.
	Client client.Client
	// Relabel has a namespace's label follow the annotation of Settings.NamespaceAnnotation.
	Relabel func(*corev1.Namespace) bool
	// Guard turns a panic into an error.
	Guard func(func() error) error
	// Synced is closed once the inventory is filled. An empty one would gate running workloads.
	Synced <-chan struct{}
}

type handler func(context.Context, admission.Request) (admission.Response, error)

// Register adds the webhooks to the server.
func (h *Hooks) Register(server webhook.Server) {
	for name, handle := range map[string]handler{
		hookWorkloads: h.workload, hookPods: h.pod, hookReleases: h.release, hookTasks: h.task, hookNamespaces: h.namespace,
		hookRecords: refuseRecord, hookCopies: h.copy, hookReplicaSets: h.replicaSet, hookDaemons: h.podDeletion,
		hookStatus: h.status, hookRevisions: h.revisionDeletion, hookSubscriptions: h.subscription,
		hookScaleDowns: h.scaleDown,
	} {
		server.Register("/"+name, &admission.Webhook{Handler: h.wrap(name, handle)})
	}
}

func (h *Hooks) wrap(name string, handle handler) admission.HandlerFunc {
	observer := latency.WithLabelValues(name)
	return func(ctx context.Context, req admission.Request) admission.Response {
		select {
		case <-h.Synced:
		case <-ctx.Done():
			return admission.Errored(http.StatusServiceUnavailable, errors.New("the watcher is starting"))
		}
		start := time.Now()
		var response admission.Response
		err := h.Guard(func() (err error) {
			response, err = handle(ctx, req)
			return err
		})
		observer.Observe(time.Since(start).Seconds())
		if err != nil {
			return admission.Errored(http.StatusInternalServerError, err)
		}
		return response
	}
}

// edit answers with what change does to the object. Fields that these types lack are left as they came.
func edit(obj client.Object, change func() error) (admission.Response, error) {
	before, err := json.Marshal(obj)
	if err != nil {
		return admission.Response{}, err
	}
	if err := change(); err != nil {
		return admission.Response{}, err
	}
	after, err := json.Marshal(obj)
	if err != nil || bytes.Equal(before, after) {
		return admission.Allowed(""), err
	}
	return admission.PatchResponseFromRaw(before, after), nil
}
