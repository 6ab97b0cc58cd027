package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subscriber"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/forward"
	"github.com/bookend-dev/bookend/services/internal/events/history"
)

type forwarder struct {
	name, url, signingSecret string
	headers                  []string
	skipRejected             bool
	format                   *choice

	endpoint *forward.Endpoint
	query    history.Query
	warn     func(error)
}

func forwardCommand(flags *eventFlags) *cobra.Command {
	var f filters
	w := &forwarder{}
	cmd := &cobra.Command{
		Use: "forward [KIND/NAME] --name NAME --to URL", GroupID: groupHistory,
		Short: "Deliver events to an HTTP endpoint, durably and in order",
		Long: `POST each event to the URL, and again until the reply is 2xx.
NATS remembers under --name how far it has come, so a
restart misses nothing. An event may come twice: tell repeats by their id.`,
		Example: `  bookend forward --name audit --to https://audit.example.com/events
  bookend forward --name dora --to http://127.0.0.1:8080/ --format cdevents --type release,task`,
		Args: cobra.MaximumNArgs(2), ValidArgsFunction: flags.completeTarget,
	}
	f.addTypes(cmd)
	flags.addNATSFlags(cmd)
	cmd.Flags().StringVar(&w.name, "name", "", "name of this subscription")
	cmd.Flags().StringVar(&w.url, "to", "", "URL of the endpoint")
	cmd.Flags().StringVar(&f.since, "since", "", "where a new subscription starts, like 7d or 2026-03-01 (default: now)")
	cmd.Flags().StringArrayVar(&w.headers, "header", nil, `header to send, like "Authorization: Bearer …"`)
	cmd.Flags().BoolVar(&w.skipRejected, "skip-rejected", false,
		"go on after status 400, 413 or 422, instead of sending that event for ever")
	w.format = addChoice(cmd, "format", "", "with cdevents, an event that has no CDEvents type goes as it is",
		"cloudevents", "cdevents", "slack", "teams")
	cmd.Flags().StringVar(&w.signingSecret, "signing-secret", "",
		"key like whsec_… to sign with, as Standard Webhooks describes; best set in the environment")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("name"), cmd.MarkFlagRequired("to")))
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := w.readEndpoint(); err != nil {
			return err
		}
		if w.query, err = flags.query(&f, args); err != nil {
			return err
		}
		if err := bus.CheckName("--name", w.name); err != nil {
			return err
		}
		conn, err := flags.dial(cmd.Context())
		if err != nil {
			return err
		}
		defer conn.Close()
		w.warn = warner(cmd)
		options := subscriber.Options{
			Name: w.name, Filters: []string{w.query.Filter()}, Since: w.query.Since, OnError: w.warn,
		}
		// --since is only where a new consumer starts, and must not filter what an older one has yet to deliver.
		w.query.Since = time.Time{}
		if options.Since.IsZero() {
			options.Since = time.Now()
		}
		cmd.PrintErrf("Forwarding %s as %s.\n", w.query.Filter(), w.name)
		return subscriber.Subscribe(cmd.Context(), conn.JS, options, w.deliver)
	}
	return cmd
}

func (w *forwarder) readEndpoint() (err error) {
	if w.endpoint, err = forward.NewEndpoint(w.url, forward.Layout{Format: v1alpha1.Format(w.format.value)}); err != nil {
		return fmt.Errorf("--to: %w", err)
	}
	if w.signingSecret != "" {
		if err := w.endpoint.SignWith(w.signingSecret); err != nil {
			return fmt.Errorf("--signing-secret: %w", err)
		}
	}
	return w.endpoint.SetHeaders(w.headers)
}

func (w *forwarder) deliver(ctx context.Context, m subscriber.Message) error {
	if !w.query.Matches(m.Event) {
		return nil
	}
	err := w.endpoint.Send(ctx, m)
	if errors.Is(err, forward.ErrGone) {
		w.warn(fmt.Errorf("%w; nothing more is sent until this command is started again", err))
	}
	if errors.Is(err, forward.ErrRejected) && w.skipRejected {
		w.warn(fmt.Errorf("skipped event %s: %w", m.ID, err))
		return nil
	}
	if err != nil {
		forward.AwaitRetry(ctx, err)
		return fmt.Errorf("event %s will be sent again: %w", m.ID, err)
	}
	return nil
}
