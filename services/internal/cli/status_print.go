package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
)

func printRelease(w io.Writer, rel *v1alpha1.Release) error {
	s, t := &rel.Status, newTable(w)
	field := func(name, value string) {
		if value != "" {
			t.row(name+":", value)
		}
	}
	field("Workload", fmt.Sprintf("%s in %s", release.KeyOf(rel), rel.Namespace))
	field("Release", fmt.Sprintf("#%d (%s)", rel.Spec.Number, rel.Name))
	field("Version", s.Version)
	field("Commit", s.Commit)
	field("App", s.App)
	for _, m := range s.Members {
		field("Member", m.Workload+" ("+strings.Join(append([]string{m.Release}, m.Images...), ", ")+")")
	}
	field("Causes", join(s.Causes))
	field("Deployer", strings.Join(decide.Deployers(s), ", then "))
	if !slices.Contains(s.Causes, v1alpha1.CauseInstall) {
		field("Changed", strings.Join(s.Changed, ", "))
	}
	for _, image := range rel.Spec.Template.Images {
		field("Image", imageChange(s, image))
	}
	field("State", fmt.Sprintf("%s: %s", s.State, s.Message))
	field("Reason", s.Reason)
	field("Danger", s.Danger)
	field("In place of", s.RolledBack.Shown())
	field("Ended", s.Ended)
	if s.Deadline != nil {
		field("Deadline", s.Deadline.Local().Format(time.DateTime))
	}
	for _, answer := range s.Answers {
		if answer.Accepted {
			field("Action", answer.Message)
		}
	}
	for _, skip := range s.NextSkips {
		if skip.NextUntil.After(time.Now()) {
			field("Next release", fmt.Sprintf("passes over %s, if it starts before %s",
				triage.SkippedAhead(skip), skip.NextUntil.Local().Format(time.DateTime)))
		}
	}
	for _, warning := range s.Warnings {
		field("Warning", warning)
	}
	return errors.Join(t.Flush(), printTasks(w, rel))
}

func printTasks(w io.Writer, rel *v1alpha1.Release) error {
	if len(rel.Status.Tasks) == 0 {
		return nil
	}
	fmt.Fprintln(w)
	t := newTable(w, "PHASE", "TASK", "MODE", "STATE", "ATTEMPT", "MESSAGE")
	for _, task := range triage.Tasks(rel, func(v1alpha1.TaskStatus) bool { return true }) {
		switch {
		case task.Wait != nil:
			task.Message = task.Wait.Message
		case task.State == v1alpha1.TaskAwaiting && len(task.ApprovedBy) > 0:
			task.Message = "approved so far by " + strings.Join(task.ApprovedBy, " and ")
		}
		t.row(string(task.Phase), task.Name, string(task.Mode), string(task.State),
			strconv.Itoa(int(task.Attempt)), task.Message)
	}
	return t.Flush()
}

// printNextCommands says how to read a failure's output and try again, and how to answer an approval.
func printNextCommands(w io.Writer, rel *v1alpha1.Release, neighbours release.History) {
	origin := triage.Origin(rel, neighbours)
	for _, task := range triage.Tasks(origin, triage.Failed) {
		if triage.HasOutput(task) {
			fmt.Fprintf(w, "Logs of %s: %s --release %d --task %[1]s\n", task.Name, commandFor("logs", rel), rel.Spec.Number)
		}
	}
	if s := &origin.Status; s.State == v1alpha1.StateFailed && s.Reason == decide.ReasonTaskFailed && s.Ended == "" {
		fmt.Fprintf(w, "To try again: %s --release %d\n", commandFor("retry", origin), origin.Spec.Number)
	}
	for _, task := range triage.Tasks(rel, triage.Awaits) {
		fmt.Fprintf(w, "To approve: %s --release %d --task %s\n", commandFor("approve", rel), rel.Spec.Number, task.Name)
	}
}

// imageChange is like "web shop/web:1 -> shop/web:2", from the image that served before.
func imageChange(s *v1alpha1.ReleaseStatus, now v1alpha1.Image) string {
	for _, was := range triage.ImagesBefore(s) {
		if was.Container == now.Container && was != now {
			return now.Container + " " + was.Image + " -> " + now.Image
		}
	}
	return now.Container + " " + now.Image
}
