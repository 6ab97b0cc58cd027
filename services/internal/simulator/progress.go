package simulator

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/internal/story"
)

// The reasons of a Progressing condition.
const (
	deadlineExceeded = "ProgressDeadlineExceeded"
	moving           = "ReplicaSetUpdated"
	resting          = "NewReplicaSetAvailable"
	paused           = "DeploymentPaused"
)

// rolloutState is what counts as progress when it changes for the better.
type rolloutState struct {
	newest              string
	updated, old, ready int32
	// resting is set while no deadline runs.
	resting bool
}

// progressing is a Progressing condition. Both controllers count the progress deadline from its time.
type progressing struct {
	reason, message string
	at              metav1.Time
}

// nextProgressing returns the condition that takes the place of the stored one.
func (c *controller) nextProgressing(stored progressing, now rolloutState) progressing {
	was := c.progress.state
	c.progress.state = now
	moved := now.newest != was.newest || now.updated > was.updated || now.old < was.old || now.ready > was.ready
	next := stored
	switch {
	case now.resting:
		return progressing{reason: resting, at: stored.at}
	case moved || was.resting:
		next = progressing{reason: moving, at: metav1.NewTime(c.now)}
	case stored.reason == deadlineExceeded:
		return stored
	case c.now.Sub(stored.at.Time) >= story.ProgressDeadline:
		return progressing{reason: deadlineExceeded, at: metav1.NewTime(c.now)}
	}
	if due := next.at.Add(story.ProgressDeadline); !due.Equal(c.progress.due) && due.Sub(c.now) < time.Hour {
		c.progress.due = due
		c.after(due.Sub(c.now), func() { c.hasWork = true })
	}
	return next
}
