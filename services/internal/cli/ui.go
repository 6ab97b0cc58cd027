package cli

import (
	"crypto/rand"
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/services/internal/ui"
)

func uiCommand(flags *eventFlags) *cobra.Command {
	var f filters
	cmd := &cobra.Command{
		Use: "ui", GroupID: groupHistory, Short: "Serve a page of releases on loopback",
		Long: "Serve a page of releases on loopback. Through the link that it prints, the page reads logs, approves, " +
			"rejects,\nretries and skips, with the rights of your kubeconfig. With --file or no cluster, it is read-only.",
		Example: "  bookend ui\n  bookend ui --file tuesday.jsonl --port 0", Args: cobra.NoArgs,
	}
	flags.addSourceFlags(cmd)
	cmd.Flags().StringVar(&f.since, "since", "", "list releases from this time, like 7d or 2026-03-01")
	port := cmd.Flags().Uint16("port", 7420, "port on 127.0.0.1; 0 picks a free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		from, err := flags.open(cmd, &f, nil)
		if err != nil {
			return err
		}
		defer from.close()
		server := &ui.Server{Source: from.source, Query: from.query, Key: rand.Text(), ReadOnly: "it shows a file"}
		if flags.file == "" {
			if cluster, err := newPageCluster(flags); err != nil {
				server.ReadOnly = err.Error()
			} else {
				server.Cluster, server.ReadOnly = cluster, ""
			}
		}
		listener, err := (&net.ListenConfig{}).Listen(cmd.Context(), "tcp",
			net.JoinHostPort("127.0.0.1", strconv.Itoa(int(*port))))
		if err != nil {
			return fmt.Errorf("--port: %w", err)
		}
		if server.Cluster == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "Open http://%s/\nThe page is read-only: %s\n", listener.Addr(), server.ReadOnly)
		} else {
			fmt.Fprintf(cmd.OutOrStdout(), "Open http://%s/?key=%s\n", listener.Addr(), server.Key)
		}
		return server.Serve(cmd.Context(), listener)
	}
	return cmd
}
