package release_test

import (
	"bytes"
	"os/exec"
	"regexp"
	"testing"
)

// The linter checks what each file imports. This checks what those packages bring with them.
func TestTheRulesDependOnNoClient(t *testing.T) {
	deps, err := exec.CommandContext(t.Context(), "go", "list", "-deps",
		".", "./decide", "./hold", "./lifecycle", "./plan", "./app", "./outbox", "./preview", "./text").Output()
	if err != nil || !bytes.Contains(deps, []byte("bookend/proto/event")) {
		t.Fatalf("go list: %v\n%s", err, deps)
	}
	if found := regexp.MustCompile(`.*(client-go|nats-io|controller-runtime).*`).Find(deps); found != nil {
		t.Fatalf("they import %s", found)
	}
}
