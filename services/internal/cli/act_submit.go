package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	jsonpatch "gomodules.xyz/jsonpatch/v2"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

const answerTimeout = time.Minute

// submit adds the action to this Release and to no other. It returns the watcher's answer, and the release after it.
func submit(
	ctx context.Context, c client.WithWatch, rel *v1alpha1.Release, action v1alpha1.Action,
) (after *v1alpha1.Release, answer string, _ error) {
	rel = rel.DeepCopy()
	change, err := json.Marshal([]jsonpatch.Operation{
		jsonpatch.NewOperation("test", "/metadata/uid", rel.UID), jsonpatch.NewOperation("add", "/spec/actions/-", action),
	})
	if err == nil {
		err = c.Patch(ctx, rel, client.RawPatch(types.JSONPatchType, change))
	}
	if err != nil {
		return nil, "", explainRefusal(err)
	}
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	index := len(rel.Spec.Actions) - 1
	err = target{Key: release.KeyOf(rel), client: c}.until(ctx, func(all release.History) (bool, error) {
		after = all.Named(rel.Name)
		switch {
		case after == nil:
			return true, errReleaseDeleted
		case index >= len(after.Status.Answers):
			return false, nil
		case !after.Status.Answers[index].Accepted:
			return true, errors.New(text.Line(after.Status.Answers[index].Message))
		}
		answer = after.Status.Answers[index].Message
		// A command that follows a dismissal must not find the failure still showing.
		return after.Status.Order != v1alpha1.OrderDismiss, nil
	})
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("the %s is recorded, but no watcher has taken it up in %s", action.Type, answerTimeout)
	}
	return after, answer, err
}

// explainRefusal words the API server's answer to an action. It tells of webhooks only in its message.
func explainRefusal(err error) error {
	if _, why, denied := strings.Cut(err.Error(), "denied the request: "); denied {
		return errors.New("nothing was done: " + text.Line(why))
	}
	if strings.Contains(err.Error(), "failed calling webhook") {
		return fmt.Errorf("%w\nNo watcher answers. `bookend unhold --all` works without one", err)
	}
	if apierrors.IsForbidden(err) {
		return fmt.Errorf("%w\nThe ClusterRoles bookend-retry, -approve, -skip, -skip-enforced and -run let you act", err)
	}
	return err
}
