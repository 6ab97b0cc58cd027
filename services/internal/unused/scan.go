// Package unused finds objects that nothing uses. The rules for built-in kinds are in builtin.go, and those for each
// project's CRDs in a crd_*.go file of their own, which adds itself to rules and keepers.
package unused

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// UsedLabel is kor's: "true" is never flagged, and "false" is flagged even if it looks used.
const UsedLabel = "kor/used"

// rule judges every object of one kind.
type rule struct {
	kind    string
	aliases []string
	// crds names the project whose CRDs the kind needs. It is empty for a built-in kind.
	crds  string
	judge func(*snapshot) []verdict
}

// verdict is a rule's word on one object. With no reason, the object is used.
type verdict struct {
	object client.Object
	reason string
	// kept objects are never flagged, whatever their label says.
	kept bool
}

func judged(obj client.Object, unused bool, reason string, kept bool) verdict {
	if !unused {
		reason = ""
	}
	return verdict{object: obj, reason: reason, kept: kept}
}

var rules []rule

// Finding is an object that nothing uses.
type Finding struct {
	Kind      string    `json:"kind"`
	Namespace string    `json:"namespace,omitempty"`
	Name      string    `json:"name"`
	Reason    string    `json:"reason"`
	Created   time.Time `json:"created"`

	object client.Object
}

// Report is the outcome of a scan.
type Report struct {
	Findings []Finding
	// Judged are the kinds whose findings are complete.
	Judged []string
	// Notices name the CRDs that the cluster lacks.
	Notices []string
	// Failures say which kinds could not be judged, and why.
	Failures []error
}

// Kinds returns every kind that there is a rule for.
func Kinds() []string {
	var names []string
	for _, r := range rules {
		names = append(names, r.kind)
	}
	return names
}

// ParseKinds reads kinds as kubectl does. With none it returns the built-in ones, and with withCRDs all others too.
func ParseKinds(typed []string, withCRDs bool) ([]string, error) {
	var chosen []string
	for _, r := range rules {
		if r.crds == "" && len(typed) == 0 || r.crds != "" && withCRDs {
			chosen = append(chosen, r.kind)
		}
	}
	for _, word := range typed {
		name, _, _ := strings.Cut(word, ".")
		at := slices.IndexFunc(rules, func(r rule) bool {
			return strings.EqualFold(r.kind, name) || strings.EqualFold(r.kind+"s", name) || slices.Contains(r.aliases, name)
		})
		if at < 0 {
			return nil, fmt.Errorf("%q is not one of %s", word, strings.ToLower(strings.Join(Kinds(), ", ")))
		}
		chosen = append(chosen, rules[at].kind)
	}
	return chosen, nil
}

// Scan judges these kinds. Its list calls grow with the kinds and their pages, and with nothing else.
func Scan(ctx context.Context, c client.Client, kinds []string, filter Filter) Report {
	s := &snapshot{ctx: ctx, client: c, lists: map[listKey]listed{}}
	if len(filter.Namespaces) == 1 {
		s.namespace = filter.Namespaces[0]
	}
	var report Report
	for _, r := range rules {
		if !slices.Contains(kinds, r.kind) {
			continue
		}
		s.err = nil
		verdicts := r.judge(s)
		notice := "the cluster lacks the CRDs of " + r.crds + ", so those kinds are left out"
		switch {
		case s.absent(r.kind) && !slices.Contains(report.Notices, notice):
			report.Notices = append(report.Notices, notice)
		case s.absent(r.kind):
		case s.err != nil:
			report.Failures = append(report.Failures, fmt.Errorf("no %s was judged: %w", r.kind, s.err))
		default:
			report.Judged = append(report.Judged, r.kind)
			report.Findings = append(report.Findings, findings(r.kind, verdicts, filter)...)
		}
	}
	slices.SortFunc(report.Findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Kind, b.Kind),
			strings.Compare(a.Name, b.Name))
	})
	return report
}

func findings(kind string, verdicts []verdict, filter Filter) []Finding {
	var found []Finding
	for _, v := range verdicts {
		obj := v.object
		if label := usedLabel(obj); label == "false" {
			v.reason = cmp.Or(v.reason, "it is labelled "+UsedLabel+"=false")
		} else if label == "true" {
			continue
		}
		if v.reason != "" && !v.kept && obj.GetDeletionTimestamp() == nil && filter.matches(obj) {
			found = append(found, Finding{
				Kind: kind, Namespace: obj.GetNamespace(), Name: obj.GetName(), Reason: v.reason,
				Created: obj.GetCreationTimestamp().UTC(), object: obj,
			})
		}
	}
	return found
}

func usedLabel(obj client.Object) string { return strings.ToLower(obj.GetLabels()[UsedLabel]) }
