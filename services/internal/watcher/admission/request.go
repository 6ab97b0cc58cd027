package admission

import (
	"context"
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/services/internal/release/hold"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/tolerant"
)

// secondCall is added to the generation, so that a reinvocation can see that the first call has run. No manifest has
// such a generation, and the API server resets it before it stores the object.
const secondCall = workload.PinSentinel

func (h Workloads) workload(ctx context.Context, req admission.Request) (admission.Response, error) {
	return h.answer(req, func(c Change) (Verdict, error) {
		if c.unreadable != nil {
			return Verdict{Refusal: unreadable(c.unreadable).Result.Message}, nil //nolint:nilerr // The answer is a refusal.
		}
		verdict, err := h.Admit(ctx, c)
		if c.Old != nil && (c.newTemplate() || hold.AnnotationsOf(c.Old.Object()).Hold != "") {
			c.Next.Object().SetGeneration(c.Old.Object().GetGeneration() + secondCall)
		}
		return verdict, err
	})
}

// copy gives a copy of a held workload its own strategy back, in a namespace where nothing is held.
func (h Workloads) copy(_ context.Context, req admission.Request) (admission.Response, error) {
	return h.answer(req, func(c Change) (Verdict, error) { return repin(c, hold.Annotations{}, nil), nil })
}

func (h Workloads) answer(req admission.Request, admit func(Change) (Verdict, error)) (admission.Response, error) {
	c, err := decodeChange(req)
	if err != nil {
		return admission.Response{}, err
	}
	// The field manager only tells the watcher from a person who shares its account.
	c.User, c.Own = req.UserInfo.Username, req.UserInfo.Username == h.User && c.FieldManager == workload.FieldManager
	c.FixedHistoryLimit = h.FixedStatefulSetHistory && c.Next.Kind() == workload.KindStatefulSet
	var verdict Verdict
	response, err := edit(c.Next.Object(), func() (err error) {
		verdict, err = admit(c)
		return err
	})
	if verdict.Refusal != "" {
		return admission.Denied(verdict.Refusal), nil
	}
	return response.WithWarnings(verdict.Warnings...), err
}

func decodeChange(req admission.Request) (Change, error) {
	kind := kinds.Named(req.Kind.Kind)
	if kind == nil {
		return Change{}, fmt.Errorf("%s is not a kind of workload", req.Kind.Kind)
	}
	var options metav1.UpdateOptions
	if err := json.Unmarshal(req.Options.Raw, &options); err != nil {
		return Change{}, fmt.Errorf("read the request's options: %w", err)
	}
	decode := func(raw []byte) (_ workload.Workload, unreadable error) {
		w := kind.New()
		unreadable = tolerant.Unmarshal(raw, w.Object())
		w.Object().SetNamespace(req.Namespace)
		return w, unreadable
	}
	c := Change{Request: hold.Request{FieldManager: options.FieldManager}, DryRun: ptr.Deref(req.DryRun, false)}
	c.Next, c.unreadable = decode(req.Object.Raw)
	if len(req.OldObject.Raw) > 0 {
		var wasUnreadable error
		c.Old, wasUnreadable = decode(req.OldObject.Raw)
		c.Repeated = c.Next.Object().GetGeneration() == c.Old.Object().GetGeneration()+secondCall
		if wasUnreadable != nil && !c.newTemplate() {
			// It must still be possible to scale it, or to take its pin off.
			c.unreadable = nil
		}
	}
	return c, nil
}
