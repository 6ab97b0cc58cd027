// Package apply says which objects one run of a deploy tool writes together, and when that run has settled.
package apply

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Origin says whose applies write an object.
type Origin struct {
	// Owners are the Helm release, the Argo CD application and the Flux Kustomization that claim it.
	Owners []string
	// Writers are the programs that have written it. They count unless tools claim both objects that are compared.
	Writers []string
}

// OriginOf returns the origin of the objects, taken together.
func OriginOf(objects ...metav1.Object) (o Origin) {
	for _, obj := range objects {
		annotations, labels := obj.GetAnnotations(), obj.GetLabels()
		if name := annotations["meta.helm.sh/release-name"]; name != "" {
			o.Owners = append(o.Owners, "helm "+annotations["meta.helm.sh/release-namespace"]+"/"+name)
		}
		if application, _, found := strings.Cut(annotations["argocd.argoproj.io/tracking-id"], ":"); found {
			o.Owners = append(o.Owners, "argocd "+application)
		}
		if name := labels["kustomize.toolkit.fluxcd.io/name"]; name != "" {
			o.Owners = append(o.Owners, "flux "+labels["kustomize.toolkit.fluxcd.io/namespace"]+"/"+name)
		}
		for _, entry := range obj.GetManagedFields() {
			if entry.Subresource == "" {
				o.Writers = append(o.Writers, program(entry.Manager))
			}
		}
	}
	return o
}

// program gives all of kubectl's field managers one name: it has one for each of its commands.
func program(fieldManager string) string {
	if strings.HasPrefix(fieldManager, "kubectl") {
		return "kubectl"
	}
	return fieldManager
}

// Shares reports whether one apply may write objects of both origins. It goes by the program and not by the user,
// because whoever applies a folder today is often not who last changed its Tasks.
func (o Origin) Shares(other Origin) bool {
	ours, theirs := o.Owners, other.Owners
	if len(ours) == 0 || len(theirs) == 0 {
		ours, theirs = o.Writers, other.Writers
	}
	return slices.ContainsFunc(ours, func(name string) bool { return slices.Contains(theirs, name) })
}
