package cli

import (
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/ui"
)

func (a *app) uiCommand() *cobra.Command {
	var f filters
	cmd := &cobra.Command{
		Use: "ui", GroupID: groupHistory, Short: "Serve a read-only page of releases on loopback",
		Example: "  bookend ui\n  bookend ui --file tuesday.jsonl --port 0", Args: cobra.NoArgs,
	}
	a.addSourceFlags(cmd)
	cmd.Flags().StringVar(&f.since, "since", "", "list releases from this time, like 7d or 2026-03-01")
	port := cmd.Flags().Uint16("port", 7420, "port on 127.0.0.1; 0 picks a free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		q, err := a.query(&f, nil)
		if err != nil {
			return err
		}
		source, done, err := a.source(cmd, false)
		if err != nil {
			return err
		}
		defer done()
		server := &ui.Server{Past: source, Feed: source, Query: q}
		if stream, ok := source.(history.Stream); ok {
			stream.Follow = true
			server.Feed, server.Live = stream, stream.Conn.NATS.IsConnected
		}
		listener, err := (&net.ListenConfig{}).Listen(cmd.Context(), "tcp",
			net.JoinHostPort("127.0.0.1", strconv.Itoa(int(*port))))
		if err != nil {
			return fmt.Errorf("--port: %w", err)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Open http://%s/\n", listener.Addr())
		return server.Serve(cmd.Context(), listener)
	}
	return cmd
}
