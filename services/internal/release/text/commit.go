package text

import "regexp"

var commitHash = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

// IsCommitHash reports whether the text is the hash of a commit, short or whole, in lower case.
func IsCommitHash(s string) bool { return commitHash.MatchString(s) }
