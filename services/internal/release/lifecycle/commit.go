package lifecycle

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// commitOf returns the commit of the latest release, or nothing. annotated is the workload's bookend.dev/commit.
func commitOf(h release.History, annotated string) string {
	template := h.Head().Spec.Template
	hasTemplate := func(rel *v1alpha1.Release) bool { return decide.SameButRestart(rel.Spec.Template, template) }
	ofAnother := slices.ContainsFunc(h.Earlier(), func(rel *v1alpha1.Release) bool {
		return annotated != "" && rel.Status.Commit == annotated && !hasTemplate(rel)
	})
	if same := h.Earlier().Last(hasTemplate); same != nil && ofAnother {
		// A rollback leaves the annotation as the failed release had it, and must not turn that commit green.
		annotated = same.Status.Commit
	}
	for _, image := range template.Images {
		annotated = cmp.Or(annotated, commitInTag(image.Image))
	}
	return annotated
}

// hashInTag matches one part of a tag like sha-4f1c2d3 or 1.4.2_4f1c2d3. `git describe` puts a g before the hash.
var hashInTag = regexp.MustCompile(`^g?([0-9a-f]{7,40})$`)

func commitInTag(image string) string {
	name, _, _ := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	for _, part := range slices.Backward(strings.FieldsFunc(tag,
		func(r rune) bool { return strings.ContainsRune("-_.", r) })) {
		// A short one with no letter is more likely a date or a build's number.
		if found := hashInTag.FindStringSubmatch(part); found != nil &&
			(strings.ContainsAny(part, "abcdefg") || len(part) == 40) {
			return found[1]
		}
	}
	return ""
}
