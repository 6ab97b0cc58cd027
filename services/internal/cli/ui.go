package cli

import (
	"crypto/rand"
	"fmt"
	"net"
	"strconv"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/ui"
)

func uiCommand(flags *eventFlags) *cobra.Command {
	var f filters
	cmd := &cobra.Command{
		Use: "ui", GroupID: groupHistory, Short: "Serve a page of releases on loopback",
		Long: "Serve a page of releases on loopback. It opens only through the link that this prints. The page reads\n" +
			"logs and acts with the rights of your kubeconfig. With --file or no cluster, it is read-only. With no NATS,\n" +
			"it shows the cluster's Releases.",
		Example: "  bookend ui\n  bookend ui --file tuesday.jsonl --port 0", Args: cobra.NoArgs,
	}
	flags.addSourceFlags(cmd)
	cmd.Flags().StringVar(&f.since, "since", "", "list releases from this time, like 7d or 2026-03-01")
	port := cmd.Flags().Uint16("port", 7420, "port on 127.0.0.1; 0 picks a free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		from, err := flags.open(cmd, &f, nil)
		if from.source == nil {
			return err
		}
		server := &ui.Server{Query: from.query, Key: rand.Text(), ReadOnly: "it shows a file"}
		if flags.file == "" {
			server.ReadOnly = ""
			if cluster, clusterErr := newPageCluster(cmd, flags); clusterErr != nil {
				server.ReadOnly = clusterErr.Error()
			} else {
				server.Cluster, server.Query.Namespace = cluster, cluster.namespace
			}
		}
		switch {
		case err == nil:
			defer from.close()
			server.Source = from.source
		case server.Cluster == nil:
			return err
		case apierrors.IsForbidden(err):
			server.NoEvents = "You may not read NATS, so " + history.StoredOnly + "."
		default:
			server.NoEvents = fmt.Sprintf("The events cannot be read (%v), so %s.", err, history.StoredOnly)
		}
		listener, err := (&net.ListenConfig{}).Listen(cmd.Context(), "tcp",
			net.JoinHostPort("127.0.0.1", strconv.Itoa(int(*port))))
		if err != nil {
			return fmt.Errorf("--port: %w", err)
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Open http://%s/?key=%s\n", listener.Addr(), server.Key)
		if server.Cluster == nil {
			fmt.Fprintln(cmd.OutOrStdout(), "The page is read-only: "+server.ReadOnly)
		}
		if server.NoEvents != "" {
			fmt.Fprintln(cmd.OutOrStdout(), text.Line(server.NoEvents))
		}
		return server.Serve(cmd.Context(), listener)
	}
	return cmd
}
