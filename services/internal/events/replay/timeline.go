package replay

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// Print writes a release's events, and what it waited for and how long. A wait that lasts is counted up to now.
func Print(out io.Writer, t *history.Timeline, now time.Time) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, text.Line(fmt.Sprintf("%s/%s #%d in %s (%s), started %s",
		t.Kind, t.Workload, t.Number, t.Namespace, t.Name, t.Started.Local().Format(time.DateTime))))
	fmt.Fprintln(w, text.Line(fmt.Sprintf("%s after %s: %s", t.Outcome, history.Duration(t.Took()), t.Message)))
	fmt.Fprintln(w)
	for _, r := range t.Records {
		fmt.Fprintf(w, "  +%s\t%s\t%s\n",
			history.Duration(max(0, r.Time.Sub(t.Started))), text.Line(string(r.Type())), text.Line(history.Summary(r.Event)))
		for line := range strings.Lines(r.Data.GetResult().GetLogTail()) {
			fmt.Fprintf(w, "\t\t| %s\n", text.Output(line))
		}
	}
	if waits := t.Waits(now); len(waits) > 0 {
		fmt.Fprintln(w, "\nWaits, longest first:")
		for _, wait := range waits {
			took := history.Duration(wait.Took)
			if wait.Open {
				took += " so far"
			}
			fmt.Fprintf(w, "  %s\t%s\n", took, text.Line(wait.For))
		}
	}
	return w.Flush()
}
