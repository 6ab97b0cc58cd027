package history

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/bookend-dev/bookend/proto/subject"
)

// ParseTypes reads types and nouns as people write them, and returns them as Query.Types has them.
func ParseTypes(typed []string) (names []string, _ error) {
	separates := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	for _, word := range strings.FieldsFunc(strings.ToLower(strings.Join(typed, " ")), separates) {
		name := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(word, "dev.bookend."), ".v1"), ".*")
		if !slices.ContainsFunc(subject.Types(), func(t subject.Type) bool { return string(t) == name || t.Noun() == name }) {
			return nil, fmt.Errorf("%q is not a type like release.failed, nor workload, release, rollout, app or task", word)
		}
		names = append(names, name)
	}
	return names, nil
}
