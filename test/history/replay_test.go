package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func write(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "edited.jsonl")
	h.Check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func export(s *h.Space, args ...string) (path string, lines []string) {
	s.T.Helper()
	path = filepath.Join(s.T.TempDir(), "export.jsonl")
	bookend(s, 0, append([]string{"replay", "--export", path}, args...)...)
	content, err := os.ReadFile(path)
	h.Check(s.T, err)
	return path, slices.Collect(strings.Lines(string(content)))
}

// offline runs the CLI as on a machine with no cluster.
func offline(t *testing.T, code int, file string, args ...string) string {
	t.Helper()
	return h.CLI(t, code, append(args, "--kubeconfig="+os.DevNull, "--file="+file)...)
}

func TestHistoryAndATimelineSayWhatHappened(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	web := failedRelease(s, "\x1b[2J\x1b]0;title\a\u202ecolumn exists\n")
	h.Contains(t, bookend(s, 0, "history", web.Target()), "#1", "succeeded", "#2", "failed",
		lab.Busybox(1)+" -> "+lab.Busybox(2))
	for _, filter := range []string{"--type=release.failed", "--release=#2", "--release=" + s.Releases(web)[1].Name} {
		var releases []struct {
			Number  int
			Outcome string
		}
		h.Check(t, json.Unmarshal([]byte(bookend(s, 0, "history", "-o=json", filter)), &releases))
		h.Equal(t, filter, fmt.Sprint(releases), "[{2 failed}]")
	}
	h.Contains(t, bookend(s, 0, "history", "--since=2999-01-01"), "No releases match")

	timeline := bookend(s, 0, "replay", web.Target())
	h.Contains(t, timeline, "deployment/web #2", "failed after", "task.started", "column exists", "Waits, longest first",
		"waiting for pre task migrate")
	h.Equal(t, "it has a control code", strings.ContainsAny(timeline, "\x1b\a\u202e"), false)
	path, _ := export(s, web.Target(), "--release=2")
	h.Equal(t, "the timeline from the export", offline(t, 0, path, "replay"),
		bookend(s, 0, "replay", web.Target(), "--release=2"))
	h.Contains(t, offline(t, 0, path, "replay", "--verify"), "events of 1 releases are as the decisions give them")
	h.Contains(t, bookend(s, 1, "replay", "--release=9", "--export="+path), "no release matches")
	offline(t, 0, path, "replay", "--verify")
}

func TestEachReleasesTimelineIsWholeThoughItsTaskOutlivesIt(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	s.Task("migrate")
	web := h.Workload{Annotations: h.Pre("migrate")}
	s.Install(web, "migrate")
	s.Deploy(web.WithTag(2))
	late := s.Call("migrate")
	s.Deploy(web.WithTag(3))
	s.AwaitEvents(web, 3, subject.ReleaseStarted)
	late.Exit(7)
	s.Call("migrate").Exit(0)
	s.AwaitEvents(web, 3, subject.ReleaseSucceeded)

	path, _ := export(s)
	for release, part := range map[string]string{"1": "workload.created", "2": "task.failed", "3": "release.succeeded"} {
		timeline := bookend(s, 0, "replay", web.Target(), "--release="+release)
		h.Contains(t, timeline, "#"+release, part)
		h.Equal(t, "the timeline of release "+release, timeline,
			offline(t, 0, path, "replay", web.Target(), "--release="+release))
	}
	h.Contains(t, bookend(s, 0, "replay", web.Target()), "#3", "--release pick another")
	h.Contains(t, bookend(s, 1, "replay", web.Target(), "--release=4"), "no release matches")
}

func TestADamagedExportIsReportedWithItsLineAfterWhatComesBefore(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	failedRelease(s, "")
	path, lines := export(s)
	whole := offline(t, 0, path, "events", "--all")
	before := strings.Join(slices.Collect(strings.Lines(whole))[:5], "")
	head, rest := strings.Join(lines[:5], ""), strings.Join(lines[6:], "")
	for reason, content := range map[string]string{
		"the export is cut short":           head,
		"it is cut short or damaged":        head + lines[5][:100],
		"it was edited, or a line before":   head + rest,
		"it was edited, or":                 head + strings.Replace(lines[5], `"replicas":1`, `"replicas":2`, 1) + rest,
		"it was edited: its bookendsum is ": head + "{}\n" + rest,
		"it is longer than the limit":       head + strings.Repeat("x", 2<<20),
	} {
		file := write(t, content)
		h.Contains(t, offline(t, 1, file, "events", "--all"), before+"bookend: "+file+" line 6: "+reason)
		h.Contains(t, offline(t, 1, file, "replay"), "release.started", "line 6: "+reason)
	}
	h.Contains(t, offline(t, 1, write(t, "name,image\n"), "history"), "line 1: not a CloudEvent")
	h.Equal(t, "with CRLF, a byte-order mark and blank lines",
		offline(t, 0, write(t, "\uFEFF"+strings.ReplaceAll(strings.Join(lines, ""), "\n", "\r\n \r\n")), "events", "--all"),
		whole)
}

func TestVerifyCatchesAnAlteredResultAndAMissingEvent(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	failedRelease(s, "")
	lines := slices.Collect(strings.Lines(bookend(s, 0, "events", "-o=json")))
	changed := func(eventType subject.Type, change func(string) string) string {
		at := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, eventType.CloudEvent()) })
		return write(t, strings.Join(lines[:at], "")+change(lines[at])+strings.Join(lines[at+1:], ""))
	}
	offline(t, 0, changed(subject.ReleasePassed, func(line string) string { return line + line }), "replay", "--verify")
	h.Contains(t, offline(t, 2, changed(subject.ReleasePassed, func(string) string { return "" }), "replay", "--verify"),
		"(release.passed) here, so one is missing")
	h.Contains(t, offline(t, 2,
		changed(subject.TaskFailed, strings.NewReplacer(`"exitCode":3`, `"exitCode":4`).Replace), "replay", "--verify"),
		"the runner published failed with exit code 4")
	h.Contains(t, offline(t, 2, changed(subject.ReleaseFailed, strings.NewReplacer("TaskFailed", "Fine").Replace),
		"replay", "--verify"), "recorded:", "Fine", "decided:", "TaskFailed")
}

func TestAReplayIsMarkedKeepsWhatIsUnknownAndRunsNothing(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	web := failedRelease(s, "")
	future := "bookend.default." + s.Name + ".deployment.web.release.teleported.2"
	_, err := s.Conn.Request(future,
		fmt.Appendf(nil, `{"specversion":"1.0","id":"x","source":"/b","type":"dev.bookend.release.teleported.v1",`+
			`"subject":%q,"novel":"attribute","data":{"release":{"uid":%q},"novelField":[1]}}`,
			future, s.Releases(web)[1].UID), lab.Patience)
	h.Check(t, err)
	path, _ := export(s)
	count := len(s.Events())
	h.Contains(t, offline(t, 0, path, "events", "-o=json"), `"novel":"attribute"`, `"novelField":[1]`)
	h.Contains(t, offline(t, 0, path, "replay"), "release.teleported")
	offline(t, 0, path, "replay", "--verify")

	sink := newEndpoint(t, accept)
	offline(t, 0, path, "replay", "--to", sink.URL)
	heard, err := s.Conn.SubscribeSync("replay." + s.Name)
	h.Check(t, errors.Join(err, s.Conn.Flush()))
	h.Contains(t, bookend(s, 0, "replay", "--to=replay."+s.Name), fmt.Sprintf("Sent %d events", count))
	h.Equal(t, "events posted", len(sink.received()), count)
	for _, posted := range sink.received() {
		msg, err := heard.NextMsg(lab.Patience)
		h.Check(t, err)
		h.Contains(t, string(posted), `"replayed":true`)
		h.Contains(t, string(msg.Data), `"replayed":true`)
	}
	h.Contains(t, string(sink.received()[count-1]), `"novel":"attribute"`, `"novelField":[1]`)

	for _, to := range []string{
		"bookend.default.x.deployment.web.task.requested.default", "$JS.API.STREAM.DELETE.BOOKEND", "replay.>",
	} {
		h.Contains(t, bookend(s, 1, "replay", "--to", to), "like replay.incident-77")
	}
	h.Equal(t, "events, runs and Releases", []int{
		len(s.Events()), s.Runs("migrate"), len(s.Releases(web)),
	}, []int{count, 2, 2})
}

func TestEveryCommandHasAnExampleAndTargetsComplete(t *testing.T) {
	t.Parallel()
	s := world.Space(t)
	s.Install(h.Workload{})
	var commands int
	for line := range strings.Lines(h.CLI(t, 0, "__complete", "")) {
		if name, _, listed := strings.Cut(line, "\t"); listed && name != "help" && name != "completion" {
			h.Contains(t, h.CLI(t, 0, name, "--help"), "Examples:\n  bookend "+name)
			commands++
		}
	}
	h.Equal(t, "there are commands", commands > 10, true)
	h.Contains(t, h.CLI(t, 0, "__complete", "retry", "-n", s.Name, ""), "deployment/web")
	h.Contains(t, h.CLI(t, 0, "completion", "bash"), "__start_bookend")
}
