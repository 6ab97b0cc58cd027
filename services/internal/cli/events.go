package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// followBack is how much of the past --follow shows first.
const followBack = 10 * time.Minute

func eventsCommand(flags *eventFlags) *cobra.Command {
	var f filters
	cmd := &cobra.Command{
		Use: "events [KIND/NAME]", GroupID: groupHistory, Short: "Print past events, and with --follow new ones",
		Example: "  bookend events --follow\n  bookend events deployment/web -n shop --since 7d --type " +
			"release.failed -o json",
		Args: cobra.MaximumNArgs(2), ValidArgsFunction: flags.completeTarget,
	}
	f.add(cmd)
	f.addTypes(cmd)
	flags.addSourceFlags(cmd)
	output := addOutput(cmd)
	follow := cmd.Flags().BoolP("follow", "f", false,
		"keep printing; starts ten minutes back unless --since or --release is set")
	all := cmd.Flags().Bool("all", false, "print every event, as -o json and --type do, and not only the main steps")
	cmd.MarkFlagsMutuallyExclusive("follow", "file")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		from, err := flags.open(cmd, &f, args)
		if err != nil {
			return err
		}
		defer from.close()
		source, q := from.source, from.query
		if *follow && q.Since.IsZero() && q.Release == "" {
			q.Since = time.Now().Add(-followBack)
		}
		write, none := printEvent, true
		if output.value == formatJSON {
			write = writeRaw
		}
		var notable history.Notable
		each := func(r history.Record) error {
			if everything := *all || output.value == formatJSON || len(q.Types) > 0; !everything && !notable.Picks(r.Event) {
				return nil
			}
			none = false
			return write(cmd.OutOrStdout(), r)
		}
		if stream, isStream := source.(history.Stream); isStream && *follow {
			return stream.Follow(cmd.Context(), q, &printer{each: each, warn: warner(cmd)})
		}
		err = source.Read(cmd.Context(), q, each)
		if none && err == nil {
			cmd.PrintErrln("No events match.")
		}
		return err
	}
	return cmd
}

// printer is the follower of --follow.
type printer struct {
	each    func(history.Record) error
	warn    func(error)
	trouble string
}

func (p *printer) Add(r history.Record) error { return p.each(r) }
func (p *printer) Expired(uint64)             {}

func (p *printer) Trouble(err error) {
	if was := p.trouble; err != nil && was != err.Error() {
		p.warn(fmt.Errorf("%w; it keeps trying", err))
	}
	p.trouble = fmt.Sprint(err)
}

func printEvent(w io.Writer, r history.Record) error {
	_, err := fmt.Fprintln(w, history.Line(r.Event))
	printOutput(w, r)
	return err
}

// printOutput shows a task's log tail as text, whatever codes it holds.
func printOutput(w io.Writer, r history.Record) {
	for line := range strings.Lines(r.Data.GetResult().GetLogTail()) {
		fmt.Fprintln(w, "    | "+text.Output(line))
	}
}

// writeRaw writes the CloudEvent as it was published, on one line.
func writeRaw(w io.Writer, r history.Record) error {
	var line bytes.Buffer
	if err := json.Compact(&line, r.Raw); err != nil {
		return err
	}
	line.WriteByte('\n')
	_, err := line.WriteTo(w)
	return err
}
