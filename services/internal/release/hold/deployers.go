package hold

import (
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// maxDeployers limits the size of the annotation. The earliest users are dropped first.
const maxDeployers = 16

// Users returns the users in the annotation, the latest last.
func (m Annotations) Users() []string {
	return strings.FieldsFunc(m.Deployers, func(r rune) bool { return r == '\n' })
}

// DeployersAfter returns the annotation's value once this user has written a new template. Earlier users stay in it
// while their change is still held, because a second person's edit would otherwise let the first approve their own
// change. They also stay if the watcher writes the template, as it does in a rollback.
func (m Annotations) DeployersAfter(user string, byWatcher bool) string {
	var users []string
	user = text.Line(user)
	if m.Hold != "" || byWatcher {
		users = slices.DeleteFunc(m.Users(), func(earlier string) bool { return earlier == user })
	}
	users = append(users, user)
	return strings.Join(users[max(0, len(users)-maxDeployers):], "\n")
}
