package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// choice is a flag with a fixed set of values, of which the first is the default.
type choice struct {
	value   string
	allowed []string
}

func addChoice(cmd *cobra.Command, name, short, usage string, allowed ...string) *choice {
	c := &choice{value: allowed[0], allowed: allowed}
	cmd.Flags().VarP(c, name, short, usage+": "+strings.Join(allowed, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name,
		cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)))
	return c
}

const formatJSON = "json"

func addOutput(cmd *cobra.Command) *choice {
	return addChoice(cmd, "output", "o", "format", "text", formatJSON)
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(typed string) error {
	c.value = strings.ToLower(strings.TrimSpace(typed))
	if !slices.Contains(c.allowed, c.value) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	return nil
}

func writeJSON[T any](w io.Writer, value T) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// table lines up cells, which may hold anything that a user or a task wrote.
type table struct{ *tabwriter.Writer }

func newTable(w io.Writer, heads ...string) table {
	t := table{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)}
	if len(heads) > 0 {
		t.row(heads...)
	}
	return t
}

func (t table) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = text.Line(cell)
	}
	fmt.Fprintln(t, strings.Join(cells, "\t"))
}

func join[S ~string](items []S) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return strings.Join(words, ",")
}
