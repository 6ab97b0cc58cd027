package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/services/internal/cli/natsfind"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// eventFlags say where a command finds the events: in NATS, or in an export.
type eventFlags struct {
	*kubeFlags
	nats                            bus.Options
	cluster, file, bookendNamespace string
}

func (flags *eventFlags) addNATSFlags(cmd *cobra.Command) {
	flags.nats.AddFlags(cmd.Flags(), "NATS servers (default: those of a Helm install, through the kubeconfig)")
	cmd.Flags().StringVar(&flags.bookendNamespace, "bookend-namespace", "bookend", "namespace of the Helm install")
	cmd.Flags().StringVar(&flags.cluster, "cluster", "", "only this cluster, as the watcher's --cluster names it")
}

func (flags *eventFlags) dial(ctx context.Context) (*bus.Conn, error) {
	return flags.dialAs(ctx, "subscriber")
}

// dialAs takes the chart's NATS user of this name, unless the flags say where NATS is.
func (flags *eventFlags) dialAs(ctx context.Context, user string) (*bus.Conn, error) {
	if flags.nats.URL != "" {
		return bus.Dial(flags.nats, "bookend")
	}
	config, err := flags.kube.REST()
	if err != nil {
		return nil, fmt.Errorf("set --nats-url, or %w", err)
	}
	return natsfind.Dial(ctx, config, flags.bookendNamespace, user)
}

func (flags *eventFlags) addSourceFlags(cmd *cobra.Command) {
	flags.addNATSFlags(cmd)
	cmd.Flags().StringVar(&flags.file, "file", "", "read an export, with no cluster and no NATS")
}

// reading is a query with the place that has its events.
type reading struct {
	source history.Source
	query  history.Query
	close  func()
}

func (flags *eventFlags) open(cmd *cobra.Command, f *filters, args []string) (reading, error) {
	q, err := flags.query(f, args)
	if err != nil {
		return reading{}, err
	}
	if flags.file != "" {
		if info, err := os.Stat(flags.file); err != nil || !info.Mode().IsRegular() {
			return reading{}, errors.Join(errors.New("--file must be a regular file, because it may be read twice"), err)
		}
		file := history.File{Name: flags.file, Open: func() (io.ReadCloser, error) { return os.Open(flags.file) }}
		return reading{file, q, func() {}}, nil
	}
	conn, err := flags.dial(cmd.Context())
	return reading{history.Stream{Conn: conn, Malformed: warner(cmd)}, q, func() { conn.Close() }}, err
}

func warner(cmd *cobra.Command) func(error) {
	return func(err error) { cmd.PrintErrln("warning: " + text.Line(err.Error())) }
}
