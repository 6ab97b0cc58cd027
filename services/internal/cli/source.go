package cli

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/text"
)

func (a *app) addSourceFlags(cmd *cobra.Command) {
	a.addNATSFlags(cmd)
	cmd.Flags().StringVar(&a.file, "file", "", "read an export, with no cluster and no NATS")
}

// source returns where the events are, and a function to call when done with it.
func (a *app) source(cmd *cobra.Command) (history.Source, func(), error) {
	if a.file != "" {
		if info, err := os.Stat(a.file); err != nil || !info.Mode().IsRegular() {
			return nil, nil, errors.Join(errors.New("--file must be a regular file, because it may be read twice"), err)
		}
		return history.File{Name: a.file, Open: func() (io.ReadCloser, error) { return os.Open(a.file) }}, func() {}, nil
	}
	conn, err := a.dial(cmd.Context())
	if err != nil {
		return nil, nil, err
	}
	return history.Stream{Conn: conn, Malformed: warner(cmd)}, conn.Close, nil
}

func warner(cmd *cobra.Command) func(error) {
	return func(err error) { cmd.PrintErrln("warning: " + text.Line(err.Error())) }
}
