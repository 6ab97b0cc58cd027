// Package releasetest builds the views that the rules' table tests take, by playing steps through the real rules.
// A step that cannot be played is a mistake in the test, and panics.
package releasetest

import (
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"google.golang.org/protobuf/proto"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/yaml"
)

// Equal fails the test unless the values are equal.
func Equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got, gocmp.Comparer(proto.Equal), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// Contains fails the test unless the text has the part. An empty part asks for an empty text.
func Contains(t *testing.T, what, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) || part == "" && text != "" {
		t.Errorf("%s: got %q, want %q in it", what, text, part)
	}
}

// Message returns the error's text, which is empty for no error.
func Message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// YAML returns the value that a manifest describes.
func YAML[T any](manifest string) *T {
	value := new(T)
	utilruntime.Must(yaml.UnmarshalStrict([]byte(manifest), value))
	return value
}
