// Package admission answers the API server's webhook calls. Every watcher serves them, elected or not.
// The chart's _webhooks.tpl says which requests each webhook gets.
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
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

var latency = promauto.NewHistogramVec(prometheus.HistogramOpts{
	Name: "bookend_admission_duration_seconds", Help: "Time spent in a webhook's handler.",
	Buckets: []float64{.0005, .001, .0025, .005, .01, .025, .1, .5, 2.5},
}, []string{"webhook"})

// Server has what the webhooks need.
type Server struct {
	Workloads Workloads
	Preparer  Preparer
	// Client asks the API server what a user may do, and which subscriptions there are.
	Client client.Client
	// Relabel gives a namespace Bookend's label if another tool's annotation enables it.
	Relabel func(*corev1.Namespace) bool
	// Guard turns a panic into an error.
	Guard func(func() error) error
	// Synced is closed once the cache is filled. Before that, every pod would look like one of an unknown template.
	Synced <-chan struct{}
}

type handler func(context.Context, admission.Request) (admission.Response, error)

// Register serves each webhook at the path that has its name.
func (s *Server) Register(server webhook.Server) {
	inventory := s.Workloads.Inventory
	pods, revisions := NewPods(inventory), NewRevisions(inventory)
	for name, handle := range map[string]handler{
		"workloads":     s.Workloads.workload,
		"copies":        s.Workloads.copy,
		"status":        s.Workloads.status,
		"prepare":       s.Preparer.prepare,
		"pods":          pods.pod,
		"daemons":       pods.podDeletion,
		"replicasets":   revisions.replicaSet,
		"scaledowns":    revisions.scaleDown,
		"revisions":     revisions.revisionDeletion,
		"releases":      actions{s.Client}.release,
		"records":       refuseRecord,
		"tasks":         tasks{inventory, s.Workloads.Clock}.task,
		"subscriptions": subscriptions{s.Client}.subscription,
		"namespaces":    s.namespace,
	} {
		server.Register("/"+name, &admission.Webhook{Handler: s.wrap(name, handle)})
	}
}

func (s *Server) wrap(name string, handle handler) admission.HandlerFunc {
	observer := latency.WithLabelValues(name)
	return func(ctx context.Context, req admission.Request) admission.Response {
		select {
		case <-s.Synced:
		case <-ctx.Done():
			return admission.Errored(http.StatusServiceUnavailable, errors.New("the watcher is starting"))
		}
		start := time.Now()
		var response admission.Response
		err := s.Guard(func() (err error) {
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

// edit answers with a patch of what change does to the object. The patch leaves alone any field that our Go types lack.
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
