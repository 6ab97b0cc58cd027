package diagnose

import (
	"fmt"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/services/internal/release"
)

// missingReference matches the kubelet's words for a ConfigMap, a Secret or a key that is not there.
var missingReference = regexp.MustCompile(`(configmap|secret) "[^"]*" not found|couldn't find key \S+ in \w+ \S+|` +
	`(configmap |secret )?references non-existent \w+ key: \S+`)

// Danger says what is missing that a pod of a template which has passed needs to start. It is empty if nothing is.
// A deploy tool prunes what only the old template uses, although that template serves for as long as a hold lasts.
func Danger(v release.View) string {
	if last := v.History.LastPassed(); last != nil && last.Status.PodHash != "" && v.Workload.Replicas() > 0 {
		if _, exists := v.Revisions.Find(last.Status.PodHash); !exists {
			return fmt.Sprintf("the revision of release #%d, which last passed, was deleted: "+
				"a new pod gets an earlier template, or none. Deploy that release's template again", last.Spec.Number)
		}
	}
	var missing []string
	for _, p := range v.Pods {
		if p.Ready() || p.DeletionTimestamp != nil || !v.History.Admits(p.Hash) {
			continue
		}
		for _, c := range (pod{Pod: p}).containers() {
			if c.State.Waiting != nil {
				missing = append(missing, missingReference.FindString(c.State.Waiting.Message))
			}
		}
		for _, e := range v.Warnings {
			if e.InvolvedObject.UID == p.UID && p.Status.Phase == corev1.PodPending {
				missing = append(missing, missingReference.FindString(e.Message))
			}
		}
	}
	if what := slices.Max(append(missing, "")); what != "" {
		return "the template that serves during the hold can no longer start a pod: " + quote(what)
	}
	return ""
}
