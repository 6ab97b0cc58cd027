package runner

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// One stray import brings in every API group, which is nearly half of the runner's program and of its memory at rest.
func TestTheRunnerLinksNoClientForEveryAPIGroup(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	linked := strings.Fields(string(out))
	if all := "k8s.io/client-go/kubernetes/scheme"; slices.Contains(linked, all) ||
		!slices.Contains(linked, "k8s.io/client-go/rest") {
		t.Fatalf("the runner links %s, or the list is not the runner's:\n%s", all, out)
	}
}
