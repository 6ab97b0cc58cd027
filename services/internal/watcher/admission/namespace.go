package admission

import (
	"context"
	"encoding/json"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"
)

// namespace labels a namespace as it is written, before the workloads of the same manifest come.
func (s *Server) namespace(_ context.Context, req admission.Request) (admission.Response, error) {
	ns := &corev1.Namespace{}
	if err := json.Unmarshal(req.Object.Raw, ns); err != nil {
		return admission.Response{}, fmt.Errorf("read the namespace: %w", err)
	}
	return edit(ns, func() error {
		s.Relabel(ns)
		return nil
	})
}
