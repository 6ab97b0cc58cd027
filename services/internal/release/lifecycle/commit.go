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
	hasImages := func(rel *v1alpha1.Release) bool { return slices.Equal(rel.Spec.Template.Images, template.Images) }
	// A rollback or `kubectl set image` leaves the annotation as it was, and must not speak for that commit.
	same := cmp.Or(h.Earlier().Last(hasTemplate), h.Earlier().Last(hasImages))
	switch {
	case annotated != "" && !ofAnother:
		return annotated
	case same != nil && same.Status.Commit != "":
		return same.Status.Commit
	}
	return cmp.Or(commitInTags(template.Images, h.Earlier().Head()), annotated)
}

// commitInTags prefers an image that has changed since the release before, which may be nil. A sidecar's tag can
// have a hash too.
func commitInTags(images []v1alpha1.Image, before *v1alpha1.Release) string {
	var changed, first string
	for _, image := range images {
		first = cmp.Or(first, commitInTag(image.Image))
		if before != nil && !slices.Contains(before.Spec.Template.Images, image) {
			changed = cmp.Or(changed, commitInTag(image.Image))
		}
	}
	return cmp.Or(changed, first)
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
