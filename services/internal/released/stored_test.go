package released

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/services/internal/cli"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/bus/embedded"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

const root = "../../.."

// A recording is the folder of what one release's programs wrote.
type recording string

func (r recording) file(name string) string { return filepath.Join(string(r), name) }

func TestWhatEachReleaseStoredOpensWhole(t *testing.T) {
	for _, r := range recordings(t) {
		for name, test := range map[string]func(*testing.T){
			"the export is read whole and verifies":            r.testExport,
			"the stream opens with its epoch and every event":  r.testStream,
			"Releases open in every state with their outboxes": r.testReleases,
			"templates of every kind keep their digests":       r.testDigests,
		} {
			t.Run(filepath.Base(string(r))+"/"+name, test)
		}
	}
}

func recordings(t *testing.T) []recording {
	t.Helper()
	folders, err := os.ReadDir(filepath.Join(root, "testdata"))
	check(t, err)
	var all []recording
	for _, folder := range folders {
		all = append(all, recording(filepath.Join(root, "testdata", folder.Name())))
	}
	return all
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(filepath.Clean(path))
	check(t, err)
	return content
}

// bookend runs the command in this process, and ends the test if it fails.
func bookend(t *testing.T, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	cmd := cli.Command()
	cmd.SetArgs(append(args, "--kubeconfig="+os.DevNull))
	cmd.SetOut(&out)
	cmd.SetErr(&out)
	if err := cmd.ExecuteContext(t.Context()); err != nil {
		t.Fatalf("bookend %v: %v\n%s", args, err, &out)
	}
	return out.String()
}

func (r recording) releases(t *testing.T) []v1alpha1.Release {
	t.Helper()
	var list v1alpha1.ReleaseList
	check(t, yaml.UnmarshalStrict(read(t, r.file("releases.yaml")), &list))
	return list.Items
}

func (r recording) testExport(t *testing.T) {
	t.Helper()
	file, releases := "--file="+r.file("export.jsonl"), len(r.releases(t))
	// The last line is the end mark.
	stored := bytes.Count(read(t, r.file("export.jsonl")), []byte("\n")) - 1
	if shown := strings.Count(bookend(t, "events", "-o=json", file), "\n"); shown != stored {
		t.Errorf("%d of %d events are read", shown, stored)
	}
	if listed := strings.Count(bookend(t, "history", file), "#"); listed != releases {
		t.Errorf("the history has %d of %d releases", listed, releases)
	}
	out, want := bookend(t, "replay", "--verify", file), fmt.Sprintf("of %d releases", releases)
	if !strings.Contains(out, want) {
		t.Errorf("%q is not in:\n%s", want, out)
	}
}

func (r recording) testStream(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	//nolint:gosec // Both paths are the test's.
	check(t, exec.CommandContext(t.Context(), "tar", "-C", dir, "-xzf", r.file("stream.tar.gz")).Run())
	server, err := embedded.Start(embedded.Options{Address: "127.0.0.1:" + freePort(t), Dir: dir})
	check(t, err)
	defer server.Stop()
	conn, err := bus.Dial(bus.Options{URL: server.ClientURL()}, t.Name())
	check(t, err)
	defer conn.Close()

	epoch, err := conn.EnsureStream(t.Context(), bus.StreamOptions{Replicas: 1})
	check(t, err)
	if !slices.ContainsFunc(r.releases(t), func(rel v1alpha1.Release) bool { return rel.Status.Stream == epoch }) {
		t.Errorf("no Release knows the epoch %s, so each would take the stream as lost", epoch)
	}
	exported := bookend(t, "events", "-o=json", "--file="+r.file("export.jsonl"))
	streamed := bookend(t, "events", "-o=json", "--nats-url="+server.ClientURL())
	if !strings.HasPrefix(streamed, exported) {
		t.Errorf("the stream does not begin with the events that were exported from it:\n%s", streamed)
	}
}

func freePort(t *testing.T) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	check(t, err)
	return port
}

func (r recording) testReleases(t *testing.T) {
	t.Helper()
	states, unpacked := map[v1alpha1.State]bool{}, 0
	for _, rel := range r.releases(t) {
		states[rel.Status.State] = true
		for _, entry := range rel.Status.Outbox {
			messages, err := outbox.Unpack(entry)
			check(t, err)
			for _, m := range messages {
				_, err := event.Decode(m.Body)
				check(t, err)
				unpacked++
			}
		}
	}
	if len(states) != 7 || unpacked == 0 {
		t.Errorf("the fixture has %d events in outboxes, and these states: %v", unpacked, states)
	}
}

func (r recording) testDigests(t *testing.T) {
	t.Helper()
	var list struct{ Items []json.RawMessage }
	check(t, yaml.Unmarshal(read(t, r.file("workloads.yaml")), &list))
	all, seen := r.releases(t), map[string]bool{}
	for _, item := range list.Items {
		var header runtime.TypeMeta
		check(t, json.Unmarshal(item, &header))
		w := kinds.Named(header.Kind).New()
		check(t, json.Unmarshal(item, w.Object()))
		stored := all[slices.IndexFunc(all, func(rel v1alpha1.Release) bool {
			return rel.Spec.Workload.UID == w.Object().GetUID() && rel.Status.Ended == ""
		})].Spec.Template
		if !release.NewView(w, nil, nil).HasTemplateOf(&v1alpha1.Release{Spec: v1alpha1.ReleaseSpec{Template: stored}}) {
			t.Errorf("%s was described as %v, and is now %v", workload.KeyOf(w), stored, workload.Describe(w.Template()))
		}
		seen[header.Kind] = true
	}
	if len(seen) != 4 {
		t.Errorf("the fixture has only %v", seen)
	}
}
