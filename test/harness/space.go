package harness

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/test/lab"
)

// Space is one test's namespace.
type Space struct {
	*World
	T    *testing.T
	Name string

	events eventLog
}

var (
	spaces    atomic.Int32
	notLetter = regexp.MustCompile(`[^a-z]+`)
)

// Space returns a new namespace in which Bookend is enabled.
func (w *World) Space(t *testing.T) *Space {
	t.Helper()
	return w.SpaceWith(t, map[string]string{v1alpha1.EnabledLabel: "true"})
}

// SpaceWith returns a new namespace with these labels.
func (w *World) SpaceWith(t *testing.T, labels map[string]string) *Space {
	t.Helper()
	name := notLetter.ReplaceAllString(strings.ToLower(strings.TrimPrefix(t.Name(), "Test")), "")
	return w.newSpace(t, fmt.Sprintf("%.24s-%d", name, spaces.Add(1)), labels)
}

// NamedSpace is Space with a name of the test's choice.
func (w *World) NamedSpace(t *testing.T, name string) *Space {
	t.Helper()
	return w.newSpace(t, name, map[string]string{v1alpha1.EnabledLabel: "true"})
}

func (w *World) newSpace(t *testing.T, name string, labels map[string]string) *Space {
	t.Helper()
	s := &Space{World: w, T: t, Name: name}
	ns := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.Name, Labels: labels}}
	// Tests may share a namespace that they name.
	Check(t, client.IgnoreAlreadyExists(w.Client.Create(t.Context(), ns)))
	s.Await("its service account", func() error { return s.Get("default", &corev1.ServiceAccount{}) })
	t.Cleanup(func() {
		if t.Failed() {
			ctx := context.WithoutCancel(t.Context())
			objects, _ := lab.Run(ctx, "", "kubectl", "get", "-n", s.Name, "bookend,pods,jobs,events", "-o", "wide")
			events, _ := lab.Run(ctx, "", slices.Concat([]string{"bookend", "events", "-n", s.Name}, w.NATSFlags)...)
			t.Logf("namespace %s:\n%s\n%s", s.Name, objects[:min(len(objects), 6000)], events[max(0, len(events)-8000):])
		}
	})
	return s
}

// Await ends the test unless check comes to pass.
func (s *Space) Await(what string, check func() error) {
	s.T.Helper()
	Await(s.T, what, check)
}

// Get reads an object of the namespace.
func (s *Space) Get(name string, into client.Object) error {
	return s.Client.Get(context.WithoutCancel(s.T.Context()), client.ObjectKey{Namespace: s.Name, Name: name}, into)
}

// List reads objects of the namespace.
func (s *Space) List(into client.ObjectList, opts ...client.ListOption) {
	s.T.Helper()
	Check(s.T, s.Client.List(context.WithoutCancel(s.T.Context()), into, append(opts, client.InNamespace(s.Name))...))
}

// TryApply applies a manifest server-side. It does not force, so a field that Bookend took would show as a conflict.
func (s *Space) TryApply(manifest string) error {
	obj := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(manifest), obj); err != nil {
		return fmt.Errorf("%w in:\n%s", err, manifest)
	}
	if !strings.HasPrefix(obj.GetKind(), "Cluster") {
		obj.SetNamespace(s.Name)
	}
	owner := "test"
	if kind := obj.GetKind(); strings.HasSuffix(kind, "Task") || strings.HasSuffix(kind, "Definition") {
		// Somebody else defines the tasks, so a release does not wait for them to change. See ApplyTogether.
		owner = "platform"
	}
	return s.Client.Apply(context.WithoutCancel(s.T.Context()),
		client.ApplyConfigurationFromUnstructured(obj), client.FieldOwner(owner))
}

// ApplyTogether has one run of kubectl apply the manifests, in this order, and returns what it prints.
func (s *Space) ApplyTogether(manifests ...string) string {
	s.T.Helper()
	out, err := s.TryKubectl("---\n"+strings.Join(manifests, "\n---\n"), "apply", "-f", "-")
	Check(s.T, err)
	return out
}

// Apply applies manifests server-side.
func (s *Space) Apply(manifests ...string) {
	s.T.Helper()
	for _, manifest := range manifests {
		Check(s.T, s.TryApply(manifest))
	}
}

// Kubectl runs kubectl in the namespace, and ends the test if it fails.
func (s *Space) Kubectl(args ...string) string {
	s.T.Helper()
	out, err := s.TryKubectl("", args...)
	Check(s.T, err)
	return out
}

// TryKubectl runs kubectl in the namespace. It has a deadline, so that a kubectl that hangs fails only its own test.
func (s *Space) TryKubectl(stdin string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.T.Context()), 2*lab.Patience)
	defer cancel()
	return lab.Run(ctx, stdin, append([]string{"kubectl", "-n", s.Name}, args...)...)
}

// Bookend runs the CLI in the namespace, and ends the test unless it exits with this code.
func (s *Space) Bookend(code int, args ...string) string {
	s.T.Helper()
	return CLI(s.T, code, slices.Concat(args, []string{"-n", s.Name})...)
}

// CLI runs bookend, and ends the test unless it exits with this code.
func CLI(t *testing.T, code int, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), lab.Patience)
	defer cancel()
	out, err := lab.Run(ctx, "", append([]string{"bookend"}, args...)...)
	if ExitCode(err) != code {
		t.Fatalf("bookend %s: exit code %d, want %d\n%s", strings.Join(args, " "), ExitCode(err), code, out)
	}
	return out
}

// ExitCode returns the code in an error of lab.Run.
func ExitCode(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	}
	if err != nil {
		return -1
	}
	return 0
}

// User returns the CLI and kubectl flag for a user who has these ClusterRole rules in the namespace, and nothing else.
func (s *Space) User(name, rules string) string {
	s.T.Helper()
	s.Apply(
		fmt.Sprintf("{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: %s}, rules: [%s]}", name, rules),
		fmt.Sprintf("{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: %[1]s}, "+
			"roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: %[1]s}, "+
			"subjects: [{kind: User, name: %[1]s}]}", name),
	)
	path := s.T.TempDir() + "/kubeconfig"
	Check(s.T, s.WriteKubeconfig(path, name))
	s.Await("the role", func() error {
		_, err := s.TryKubectl("", "--kubeconfig="+path, "get", "releases.bookend.dev")
		return err
	})
	return "--kubeconfig=" + path
}
