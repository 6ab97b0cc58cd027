package harness

import (
	"errors"
	"fmt"
	"strings"
)

// TaskManifest returns a Task whose spec has these fields, each in YAML's flow style.
func TaskManifest(name string, fields ...string) string {
	return fmt.Sprintf("{apiVersion: bookend.dev/v1alpha1, kind: Task, metadata: {name: %q}, spec: {%s}}",
		name, strings.Join(fields, ", "))
}

// Exec is the executor of a task that runs on the runner and waits to be told how to end.
func (w *World) Exec() string { return w.ExecAt("") }

// ExecAt is Exec for a task whose calls have this Path.
func (w *World) ExecAt(path string) string {
	return fmt.Sprintf("exec: {command: [puppet, %q]}", w.Puppets.URL()+path)
}

// Script does the same as Exec in a busybox pod.
func (w *World) Script() string { return w.ScriptAt("") }

// ScriptAt is Script for a container whose calls have this Path.
func (w *World) ScriptAt(path string) string {
	return `set -e; wget -q -O /tmp/answer --post-data "$BOOKEND_CONTEXT" ` + w.Puppets.URL() + path +
		`; tail -n +2 /tmp/answer; exit $(head -n 1 /tmp/answer)`
}

// Job is the executor of a task that runs Script in the workload's new image.
func (w *World) Job() string {
	return fmt.Sprintf("job: {fromWorkload: {}, command: [sh, -c, %q]}", w.Script())
}

// Task defines an exec task that waits for the test.
func (s *Space) Task(name string, fields ...string) {
	s.T.Helper()
	s.Apply(TaskManifest(name, append(fields, s.Exec())...))
}

// JobTask defines a job task that waits for the test.
func (s *Space) JobTask(name string, fields ...string) {
	s.T.Helper()
	s.Apply(TaskManifest(name, append(fields, s.Job())...))
}

// Always has each later call of the task exit with this code at once.
func (s *Space) Always(task string, code int) {
	s.Puppets.On(s.Name, task, func(c *Call) { c.Exit(code) })
}

// Manual undoes Always.
func (s *Space) Manual(task string) { s.Puppets.On(s.Name, task, nil) }

// Call returns the task's next call, once it is running.
func (s *Space) Call(task string) *Call {
	s.T.Helper()
	var call *Call
	s.Await("task "+task+" to run", func() error {
		if call = s.Puppets.take(s.Name, task); call == nil {
			return errors.New("it has not called")
		}
		return nil
	})
	return call
}

// Runs returns how often the task has really run.
func (s *Space) Runs(task string) int { return len(s.Puppets.Calls(s.Name, task)) }

// AwaitGone returns once the task's process has ended.
func (s *Space) AwaitGone(call *Call) {
	s.T.Helper()
	s.Await("task "+call.Task+" to be stopped", func() error {
		select {
		case <-call.Gone:
			return nil
		default:
			return errors.New("it still runs")
		}
	})
}

// Let returns once this much time has passed, for a test of what must not happen in it.
// An approval that nobody gives marks its end.
func (s *Space) Let(d string) {
	s.T.Helper()
	timer := Workload{Name: "for-" + d, Annotations: Pre("for-" + d)}
	s.Apply(TaskManifest(timer.Name, "approval: {}", "timeout: "+d), timer.YAML())
	s.AwaitState(timer, 1, "Failed")
}
