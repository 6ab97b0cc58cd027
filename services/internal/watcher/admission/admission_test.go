package admission

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/telemetry"
)

// Only an HTTP error makes the API server follow the webhook's failurePolicy.
func TestAHandlerThatFailsOrPanicsAnswersWithNoReview(t *testing.T) {
	for want, handle := range map[string]handler{
		"500 too slow": func(context.Context, admission.Request) (admission.Response, error) {
			return admission.Allowed(""), errors.New("too slow")
		},
		"500 panic: a bug":          func(context.Context, admission.Request) (admission.Response, error) { panic("a bug") },
		`"uid":"1","allowed":false`: refuseRecord,
	} {
		reply, review := httptest.NewRecorder(), strings.NewReader(`{"request": {"uid": "1"}}`)
		(&Server{Guard: telemetry.Guard}).serve("test", handle)(reply,
			httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/", review))
		rt.Contains(t, "the answer", fmt.Sprint(reply.Code, " ", reply.Body), want)
	}
}
