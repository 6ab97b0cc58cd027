package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// Line returns the event as one line that is safe for a terminal.
func Line(e event.Event) string {
	who := fmt.Sprintf("%s %s/%s #%d",
		e.Subject.Namespace, e.Subject.Kind, e.Subject.Name, e.Data.GetRelease().GetNumber())
	return strings.TrimRight(text.Line(fmt.Sprintf("%s  %-30s  %-22s  %s",
		e.Time.Local().Format(time.DateTime), who, e.Type(), Summary(e))), " ")
}

// Summary says what the event adds to its type.
func Summary(e event.Event) string {
	d := e.Data
	var parts []string
	switch run := d.GetRun(); {
	case run.GetAttempt() > 1:
		parts = append(parts, fmt.Sprintf("%s %s (attempt %d)", run.GetPhase(), run.GetTask(), run.GetAttempt()))
	case run != nil:
		parts = append(parts, run.GetPhase()+" "+run.GetTask())
	case e.Type() == subject.ReleaseStarted:
		parts = append(parts, strings.Join(d.GetRelease().GetCauses(), ", "), ImageChange(d.GetRelease()))
		if deployer := d.GetRelease().GetDeployer(); deployer != "" && d.GetMessage() == "" {
			parts[len(parts)-1] += ", by " + deployer
		}
	case e.Type() != subject.ReleaseFailed:
		parts = append(parts, d.GetPhase())
	}
	if e.Type() == subject.TaskRecorded && d.GetResult() == nil {
		parts = append(parts, "running")
	}
	if claim := d.GetClaim(); claim != nil {
		parts = append(parts, "on runner "+claim.GetRunner())
	}
	parts = append(parts, d.GetResult().GetOutcome(), d.GetResult().GetMessage(), d.GetMessage())
	summary := strings.Join(slices.DeleteFunc(parts, func(p string) bool { return p == "" }), ": ")
	if took := tookOf(e); took != nil {
		summary = strings.TrimSpace(summary + " (" + Duration(took.AsDuration()) + ")")
	}
	return summary
}

// tookOf returns the one figure that is shown for whatever the event ends, or nil.
func tookOf(e event.Event) *durationpb.Duration {
	return cmp.Or(e.Data.GetResult().GetDuration(), e.Data.GetDuration())
}

// ImageChange names the first image that differs from those that served before, or else the release's first.
func ImageChange(r *pb.Release) string {
	before := r.GetPreviousImages()
	if live := r.GetLastLive(); live != nil {
		before = live.GetImages()
	}
	for _, image := range r.GetImages() {
		for _, was := range before {
			if was.GetContainer() == image.GetContainer() && was.GetImage() != image.GetImage() {
				return was.GetImage() + " -> " + image.GetImage()
			}
		}
	}
	if len(r.GetImages()) == 0 {
		return ""
	}
	return r.GetImages()[0].GetImage()
}

// Duration rounds to what a person cares about.
func Duration(d time.Duration) string {
	switch {
	case d < time.Second:
		return d.Round(time.Millisecond).String()
	case d < time.Minute:
		return d.Round(100 * time.Millisecond).String()
	}
	return d.Round(time.Second).String()
}
