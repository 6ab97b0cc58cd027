package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/proto/subscriber"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/events/forward"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/events/replay"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

type replayer struct {
	*eventFlags
	reading
	cmd        *cobra.Command
	filters    filters
	export, to string
	headers    []string
	verify     bool
}

func replayCommand(flags *eventFlags) *cobra.Command {
	r := &replayer{eventFlags: flags}
	cmd := &cobra.Command{
		Use: "replay [KIND/NAME]", GroupID: groupHistory, Short: "Show, export, verify or resend the events of past releases",
		Long: `Print the timeline of the last release that the filters select.
With --export, --verify or --to, take every release
that they select instead. A replay never runs a task or touches a workload.

--verify compares decisions, not their wording. Where another version's rules made the events, it notes what this
version would do otherwise, and that is no failure.

Exit codes: 0 done, 1 error, 2 --verify found a difference.`,
		Example: `  bookend replay deployment/web -n shop --release 7
  bookend replay -n shop --since 2026-03-03 --export tuesday.jsonl
  bookend replay --file tuesday.jsonl --verify
  bookend replay --file tuesday.jsonl --to http://127.0.0.1:8000/events`,
		Args: cobra.MaximumNArgs(2), ValidArgsFunction: flags.completeTarget, RunE: r.run,
	}
	r.filters.add(cmd)
	flags.addSourceFlags(cmd)
	cmd.Flags().StringVar(&r.export, "export", "", "write the events to this file")
	cmd.Flags().BoolVar(&r.verify, "verify", false, "decide again from the recorded facts, and show the first difference")
	cmd.Flags().StringVar(&r.to, "to", "",
		"send the events, marked as replayed, to this URL or to this subject outside the stream")
	cmd.Flags().StringArrayVar(&r.headers, "header", nil, `header for a URL, like "Authorization: Bearer …"`)
	cmd.MarkFlagsMutuallyExclusive("export", "verify", "to")
	return cmd
}

func (r *replayer) run(cmd *cobra.Command, args []string) (err error) {
	r.cmd, r.to = cmd, strings.TrimSpace(r.to)
	if r.reading, err = r.open(cmd, &r.filters, args); err != nil {
		return err
	}
	defer r.close()
	switch ctx := cmd.Context(); {
	case r.export != "":
		return r.writeExport(ctx)
	case r.verify:
		return r.runVerify(ctx)
	case r.to != "":
		return r.resend(ctx)
	default:
		return r.printTimeline(ctx)
	}
}

var errNoRelease = errors.New("no release matches; `bookend history` lists them")

// each gives every event of the selected releases. With no filter on time or release, it keeps nothing in memory.
func (r *replayer) each(ctx context.Context, handle func(history.Record) error) (count int, err error) {
	source := r.source
	if q := r.reading.query; q.Release != "" || !q.Since.IsZero() || !q.Until.IsZero() {
		// A bad line is met again below, after the events before it.
		releases, err := history.Select(ctx, source, q)
		if len(releases) == 0 {
			return 0, cmp.Or(err, errNoRelease)
		}
		source = history.Whole{Source: source, Releases: releases}
	}
	err = source.Read(ctx, r.reading.query, func(record history.Record) error {
		err := handle(record)
		if err == nil {
			count++
		}
		return err
	})
	if err == nil && count == 0 {
		err = errNoRelease
	}
	return count, err
}

func (r *replayer) printTimeline(ctx context.Context) error {
	timeline, earlier, err := history.ReadLast(ctx, r.source, r.reading.query)
	if timeline == nil {
		return cmp.Or(err, errNoRelease)
	}
	if earlier {
		r.cmd.PrintErrln("This is the last release that matches. KIND/NAME and --release pick another.")
	}
	now := time.Now()
	if r.file != "" {
		now = timeline.Updated
	}
	return errors.Join(replay.Print(r.cmd.OutOrStdout(), timeline, now), err)
}

// writeExport replaces the file only with a whole export.
func (r *replayer) writeExport(ctx context.Context) error {
	file, err := os.CreateTemp(filepath.Dir(r.export), ".bookend-export-*")
	if err != nil {
		return fmt.Errorf("--export %s: %w", r.export, errors.Unwrap(err))
	}
	defer os.Remove(file.Name())
	buffered := bufio.NewWriter(file)
	exporter := history.Exporter{W: buffered}
	count, err := r.each(ctx, exporter.Write)
	if err := errors.Join(err, exporter.Close(), buffered.Flush(), file.Close()); err != nil {
		return err
	}
	if err := os.Rename(file.Name(), r.export); err != nil {
		return fmt.Errorf("--export %s: %w", r.export, errors.Unwrap(err))
	}
	fmt.Fprintf(r.cmd.OutOrStdout(), "Wrote %d events to %s.\n", count, r.export)
	return nil
}

func (r *replayer) runVerify(ctx context.Context) error {
	var v replay.Verifier
	_, err := r.each(ctx, func(record history.Record) error { return v.Add(record.Event) })
	fmt.Fprintf(r.cmd.OutOrStdout(), "%d events of %d releases are as the decisions give them.\n", v.Checked, v.Releases)
	if v.Unchecked > 0 {
		fmt.Fprintf(r.cmd.OutOrStdout(),
			"%d events were not checked: the start of the release that decided them is not there.\n", v.Unchecked)
	}
	if err == nil && v.Pending() > 0 {
		fmt.Fprintf(r.cmd.OutOrStdout(), "%d decided events were not checked: the record ends before them.\n", v.Pending())
	}
	printOtherRules(r.cmd.OutOrStdout(), &v)
	if errors.Is(err, replay.ErrDiffers) {
		return command.ExitError{Code: exitFailed, Err: err}
	}
	return err
}

// printOtherRules says what today's rules would do with the releases that another version decided.
func printOtherRules(out io.Writer, v *replay.Verifier) {
	if v.OtherRules == 0 {
		return
	}
	fmt.Fprintf(out, "%d releases were decided under other rules than this program's, version %d, "+
		"which would decide %d of them otherwise.\n", v.OtherRules, decide.Rules, v.Diverged)
	for _, note := range v.Notes {
		for line := range strings.Lines(note) {
			fmt.Fprintln(out, "  "+strings.TrimRight(text.Line(line), " "))
		}
	}
	if hidden := v.Diverged - len(v.Notes); hidden > 0 {
		fmt.Fprintf(out, "  And %d more. KIND/NAME and --release pick one.\n", hidden)
	}
}

func (r *replayer) resend(ctx context.Context) error {
	var send func(subscriber.Message) error
	if forward.IsURL(r.to) {
		endpoint, err := forward.NewEndpoint(r.to, forward.Layout{})
		if err != nil {
			return fmt.Errorf("--to: %w", err)
		}
		if err := endpoint.SetHeaders(r.headers); err != nil {
			return err
		}
		send = func(m subscriber.Message) error { return endpoint.Send(ctx, m) }
	} else {
		if err := replay.CheckSubject(r.to); err != nil {
			return fmt.Errorf("--to: %w", err)
		}
		conn, err := r.dialAs(ctx, "replay")
		if err != nil {
			return err
		}
		defer conn.Close()
		send = func(m subscriber.Message) error { return replay.Publish(conn.NATS, r.to, m.Body) }
	}
	count, err := r.each(ctx, func(record history.Record) error {
		body, err := replay.Marked(record.Raw)
		if err == nil {
			err = send(subscriber.Message{Event: record.Event, Body: body})
		}
		if err != nil {
			return fmt.Errorf("send event %s: %w", record.ID, err)
		}
		return nil
	})
	fmt.Fprintf(r.cmd.OutOrStdout(), "Sent %d events.\n", count)
	return err
}
