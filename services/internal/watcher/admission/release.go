package admission

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload/tolerant"
)

// actions admits what people write to a Release.
type actions struct{ Client client.Client }

// refuseRecord answers anyone but the watcher who creates a Release or writes its status. Either could admit any pod.
func refuseRecord(context.Context, admission.Request) (admission.Response, error) {
	return admission.Denied("only Bookend's watcher creates a Release or writes its status"), nil
}

// release lets people add actions for which they have the verb, signs those with their name, and allows nothing else.
func (h actions) release(ctx context.Context, req admission.Request) (admission.Response, error) {
	var old, next v1alpha1.Release
	err := cmp.Or(tolerant.Unmarshal(req.Object.Raw, &next), tolerant.Unmarshal(req.OldObject.Raw, &old))
	if err != nil {
		return unreadable(err), nil
	}
	kept := next.Spec
	kept.Actions = kept.Actions[:min(len(kept.Actions), len(old.Spec.Actions))]
	if !equality.Semantic.DeepEqual(kept, old.Spec) {
		return admission.Denied("a Release's spec cannot change, but for new entries at the end of spec.actions"), nil
	}
	added := next.Spec.Actions[len(kept.Actions):]
	if len(added) > 0 && old.Status.Ended != "" {
		return admission.Denied("this is no longer the workload's current release"), nil
	}

	var verbs []string
	for _, a := range added {
		verbs = append(verbs, string(a.Type))
		if a.Enforced || a.Policy {
			verbs = append(verbs, v1alpha1.SkipEnforcedVerb)
		}
	}
	if !equality.Semantic.DeepEqual(old.OwnerReferences, next.OwnerReferences) {
		// Another owner would have the garbage collector delete it.
		verbs = append(verbs, "delete")
	}
	for _, verb := range verbs {
		if allowed, err := h.may(ctx, req, verb); !allowed {
			return admission.Denied(fmt.Sprintf("%s lacks the RBAC verb %q on releases.bookend.dev in namespace %s",
				req.UserInfo.Username, verb, req.Namespace)), err
		}
	}
	signed, refusal := sign(&old, added, req.UserInfo)
	if refusal != "" {
		return admission.Denied(refusal), nil
	}
	return edit(&next, func() error {
		copy(added, signed)
		return nil
	})
}

// sign also refuses an action that the watcher would, so that kubectl shows why.
func sign(
	rel *v1alpha1.Release, added []v1alpha1.Action, user authenticationv1.UserInfo,
) (_ []v1alpha1.Action, refusal string) {
	signed := slices.Clone(added)
	for i, a := range added {
		if len(a.Reason) > text.MaxMessage {
			return nil, fmt.Sprintf("the reason has %d bytes; the limit is %d", len(a.Reason), text.MaxMessage)
		}
		a.Actor, a.Group = user.Username, decide.ApprovingGroup(rel, a, user.Groups)
		if err := decide.Refusal(rel, a); err != nil {
			return nil, err.Error()
		}
		signed[i], rel.Spec.Actions = a, append(rel.Spec.Actions, a)
	}
	return signed, ""
}

func (h actions) may(ctx context.Context, req admission.Request, verb string) (bool, error) {
	user := req.UserInfo
	review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
		User: user.Username, UID: user.UID, Groups: user.Groups, Extra: map[string]authorizationv1.ExtraValue{},
		ResourceAttributes: &authorizationv1.ResourceAttributes{
			Verb: verb, Group: v1alpha1.GroupVersion.Group, Resource: "releases", Namespace: req.Namespace, Name: req.Name,
		},
	}}
	for key, values := range user.Extra {
		review.Spec.Extra[key] = authorizationv1.ExtraValue(values)
	}
	if err := h.Client.Create(ctx, review); err != nil {
		return false, fmt.Errorf("check the verb %s: %w", verb, err)
	}
	return review.Status.Allowed, nil
}
