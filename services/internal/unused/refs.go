package unused

import (
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// ref names an object. Its namespace is empty if it has none.
type ref struct{ kind, namespace, name string }

type refs map[ref]bool

func (r refs) has(kind string, obj client.Object) bool {
	return r[ref{kind, obj.GetNamespace(), obj.GetName()}]
}

func refsOf[P client.Object](kind string, objects []P) refs {
	all := refs{}
	for _, obj := range objects {
		all[ref{kind, obj.GetNamespace(), obj.GetName()}] = true
	}
	return all
}

// keeper names objects of these kinds that look idle on purpose.
type keeper struct {
	kinds []string
	keep  func(*snapshot, refs)
}

var keepers []keeper

// kept returns the objects of a kind that are never flagged.
func (s *snapshot) kept(kind string) refs {
	all := refs{}
	for _, k := range keepers {
		if slices.Contains(k.kinds, kind) {
			k.keep(s, all)
		}
	}
	return all
}
