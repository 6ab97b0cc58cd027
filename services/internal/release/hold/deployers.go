package hold

import (
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// maxDeployers bounds the annotation. The earliest are dropped.
const maxDeployers = 16

// Users returns the users in the annotation, the latest last.
func (m Annotations) Users() []string {
	return strings.FieldsFunc(m.Deployers, func(r rune) bool { return r == '\n' })
}

// DeployersAfter returns the annotation for a template that a user writes. Those who changed a template that is still held
// stay in it, or a second person's edit would let the first approve their own change.
// So do those whose template the watcher takes away or brings back.
func (m Annotations) DeployersAfter(user string, byWatcher bool) string {
	var users []string
	user = text.Line(user)
	if m.Hold != "" || byWatcher {
		users = slices.DeleteFunc(m.Users(), func(earlier string) bool { return earlier == user })
	}
	users = append(users, user)
	return strings.Join(users[max(0, len(users)-maxDeployers):], "\n")
}
