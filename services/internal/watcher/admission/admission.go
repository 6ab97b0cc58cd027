// Package admission answers the API server's webhook calls. Every watcher serves them, elected or not.
// The chart's _webhooks.tpl says which requests each webhook gets.
package admission

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	admissionv1 "k8s.io/api/admission/v1"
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
}

type handler func(context.Context, admission.Request) (admission.Response, error)

// Register serves each webhook at the path that has its name.
func (s *Server) Register(server webhook.Server) {
	inventory := s.Workloads.Inventory
	pods, revisions := NewPods(inventory), NewRevisions(inventory)
	for name, handle := range map[string]handler{
		"workloads":     s.following(s.Workloads.workload),
		"copies":        s.Workloads.copy,
		"status":        s.Workloads.status,
		"prepare":       s.following(s.Preparer.prepare),
		"pods":          s.following(pods.pod),
		"daemons":       s.following(pods.podDeletion),
		"replicasets":   s.following(revisions.replicaSet),
		"scaledowns":    s.following(revisions.scaleDown),
		"revisions":     s.following(revisions.revisionDeletion),
		"releases":      actions{s.Client}.release,
		"records":       refuseRecord,
		"tasks":         tasks{inventory, s.Workloads.Clock}.task,
		"apps":          s.following(apps{inventory}.app),
		"subscriptions": subscriptions{s.Client}.subscription,
		"namespaces":    s.namespace,
	} {
		server.Register("/"+name, s.serve(name, handle))
	}
}

// following is for a handler that reads workloads or pods. Their namespace may have been enabled just now.
func (s *Server) following(handle handler) handler {
	return func(ctx context.Context, req admission.Request) (admission.Response, error) {
		if err := s.Workloads.Inventory.Source.Follow(ctx, req.Namespace); err != nil {
			return admission.Response{}, err
		}
		return handle(ctx, req)
	}
}

// maxReview is above the size of two objects, which the API server limits to 3 MiB each.
const maxReview = 7 << 20

// serve answers an error or a panic with an HTTP error, so that the API server follows the webhook's failurePolicy.
// An error inside a review would always deny the request.
func (s *Server) serve(name string, handle handler) http.HandlerFunc {
	observer := latency.WithLabelValues(name)
	return func(reply http.ResponseWriter, r *http.Request) {
		var review admissionv1.AdmissionReview
		err := json.NewDecoder(http.MaxBytesReader(reply, r.Body, maxReview)).Decode(&review)
		if err != nil || review.Request == nil {
			http.Error(reply, "the body is no AdmissionReview", http.StatusBadRequest)
			return
		}
		start, req := time.Now(), admission.Request{AdmissionRequest: *review.Request}
		var response admission.Response
		err = s.Guard(func() (err error) {
			response, err = handle(r.Context(), req)
			return cmp.Or(err, response.Complete(req))
		})
		observer.Observe(time.Since(start).Seconds())
		if err != nil {
			slog.Warn("a webhook failed", "webhook", name, "namespace", req.Namespace, "name", req.Name, "error", err)
			http.Error(reply, err.Error(), http.StatusInternalServerError)
			return
		}
		review.Request, review.Response = nil, &response.AdmissionResponse
		reply.Header().Set("Content-Type", "application/json")
		// An API server that has hung up has nobody to tell.
		_ = json.NewEncoder(reply).Encode(review)
	}
}

// unreadable refuses an object that has a field which Bookend cannot read.
func unreadable(field error) admission.Response {
	return admission.Denied("Bookend cannot read its field " + field.Error())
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
