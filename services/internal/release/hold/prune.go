package hold

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// maxNamed bounds how many objects a warning names.
const maxNamed = 5

// PruneWarnings tells whoever brings a held template that the one which serves meanwhile needs something that the new
// one does not. A deploy tool is likely to delete that now.
func PruneWarnings(r Request, annotations Annotations) []string {
	if annotations.Hold == "" || r.Old == nil || r.Old.Template() == nil || r.Next.Template() == nil {
		return nil
	}
	if AnnotationsOf(r.Old.Object()).Hold != "" {
		// The old template does not serve either, and its own write had the warning.
		return nil
	}
	kept := workload.NeedsOf(&r.Next.Template().Spec)
	var dropped []string
	for _, need := range workload.NeedsOf(&r.Old.Template().Spec) {
		objectIsKept := slices.Contains(kept, workload.Need{Kind: need.Kind, Name: need.Name})
		if !slices.Contains(kept, need) && (need.Key == "" || objectIsKept) && len(dropped) < maxNamed {
			dropped = append(dropped, need.String())
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("keep %s until this release has passed: no old pod of %s can restart without that",
		strings.Join(dropped, " and "), workload.KeyOf(r.Next))}
}
