package workload

// Referrer is a workload that can take its template from another object, which is its referent.
type Referrer interface {
	// Reference is nil if the workload has its own template.
	Reference() *Reference
	// Resolve gives the workload the object that its Reference names.
	Resolve(referent Object)
	// TemplateHolder returns the object that has the template: the workload, or its referent.
	TemplateHolder() Object
}

// Reference names an object in the workload's namespace.
type Reference struct {
	Kind, Name string
	// Into is an empty object to read it into. It is nil for a kind that has no template.
	Into Object
}

// ReferenceOf returns nil if the workload has its own template.
func ReferenceOf(w Workload) *Reference {
	if r, refers := w.(Referrer); refers {
		return r.Reference()
	}
	return nil
}

// Referents returns the keys of the objects that these workloads take their templates from.
func Referents(all []Workload) map[Key]bool {
	referents := map[Key]bool{}
	for _, w := range all {
		if key, refers := ReferredKey(w); refers {
			referents[key] = true
		}
	}
	return referents
}

// ReferredKey returns the key of the object that the workload takes its template from, if there is one.
func ReferredKey(w Workload) (Key, bool) {
	ref := ReferenceOf(w)
	if ref == nil {
		return Key{}, false
	}
	return Key{Namespace: w.Object().GetNamespace(), Kind: ref.Kind, Name: ref.Name}, true
}

// Resolve gives the workload the object that its reference names.
func Resolve(w Workload, referent Object) {
	if r, refers := w.(Referrer); refers {
		r.Resolve(referent)
	}
}

// TemplateHolder returns the object that has the workload's template.
func TemplateHolder(w Workload) Object {
	if r, refers := w.(Referrer); refers {
		return r.TemplateHolder()
	}
	return w.Object()
}

// ReplicaSetOwner is a workload whose controller runs each template as a ReplicaSet.
type ReplicaSetOwner interface {
	// Paused reports whether a person told the controller to leave new templates alone.
	Paused() bool
	// SizeAnnotations are those by which the controller knows that a ReplicaSet was sized for the current replicas.
	// With stale ones it would take each sync for a change of size, and never roll anything out.
	SizeAnnotations() map[string]string
}

// Paused is false for a kind that cannot be paused.
func Paused(w Workload) bool {
	owner, ok := w.(ReplicaSetOwner)
	return ok && owner.Paused()
}

// PodOwner is a workload whose controller creates its pods itself.
type PodOwner interface {
	// NeverReplaces reports whether the controller would leave this unready pod of an old revision in place for ever.
	NeverReplaces(podName string) bool
}

// NeverReplaces is false for a kind that has ReplicaSets, because those are scaled down whatever their pods do.
func NeverReplaces(w Workload, podName string) bool {
	owner, ok := w.(PodOwner)
	return ok && owner.NeverReplaces(podName)
}

// Partitioned is a workload whose strategy can keep some pods on an earlier revision.
type Partitioned interface {
	BelowPartition(podName string, strategy Strategy) bool
}

// BelowPartition reports whether the strategy has the controller create this pod from an earlier revision.
func BelowPartition(w Workload, podName string, strategy Strategy) bool {
	partitioned, ok := w.(Partitioned)
	return ok && partitioned.BelowPartition(podName, strategy)
}
