package unused

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Filter narrows what is reported. It never narrows what counts as a use.
type Filter struct {
	Namespaces, ExcludeNamespaces []string
	// Include may be nil. An object that matches any of Exclude is left out.
	Include labels.Selector
	Exclude []labels.Selector
	// CreatedBefore and CreatedAfter may be zero.
	CreatedBefore, CreatedAfter time.Time
}

func (f Filter) matches(obj client.Object) bool {
	namespace, set, created := obj.GetNamespace(), labels.Set(obj.GetLabels()), obj.GetCreationTimestamp().Time
	return (namespace == "" || len(f.Namespaces) == 0 || slices.Contains(f.Namespaces, namespace)) &&
		!slices.Contains(f.ExcludeNamespaces, namespace) &&
		(f.Include == nil || f.Include.Matches(set)) &&
		!slices.ContainsFunc(f.Exclude, func(s labels.Selector) bool { return s.Matches(set) }) &&
		(f.CreatedBefore.IsZero() || created.Before(f.CreatedBefore)) && created.After(f.CreatedAfter)
}
