package harness

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/bookend-dev/bookend/test/lab"
)

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal ends the test unless the values are equal.
func Equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if err := Differ(what, got, want); err != nil {
		t.Fatal(err)
	}
}

// Differ returns an error unless the values are equal.
func Differ[T any](what string, got, want T) error {
	if equality.Semantic.DeepEqual(got, want) {
		return nil
	}
	return fmt.Errorf("%s: got %+v, want %+v", what, got, want)
}

// Contains ends the test unless the text has each part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	Check(t, Lacks(text, parts...))
}

// Lacks returns an error unless the text has each part.
func Lacks(text string, parts ...string) error {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return fmt.Errorf("%q is not in:\n%s", part, text)
		}
	}
	return nil
}

// Await ends the test unless check comes to pass.
func Await(t testing.TB, what string, check func() error) {
	t.Helper()
	Check(t, lab.Await(context.WithoutCancel(t.Context()), what, func(context.Context) error { return check() }))
}
