package cli

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/events/history"
)

// filters are the flags that select events.
type filters struct {
	since, until, release string
	types                 []string
}

func (f *filters) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.since, "since", "", "only from this time: 90m or 7d ago, 2026-03-01, or 2026-03-01T12:00:00Z")
	cmd.Flags().StringVar(&f.until, "until", "", "only before this time")
	cmd.Flags().StringVar(&f.release, "release", "", "only this release, by number or name")
}

func (f *filters) addTypes(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.types, "type", nil, "only these types, like release.failed, or nouns, like task")
	var names []string
	for _, t := range subject.Types() {
		names = append(names, string(t))
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("type",
		cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp)))
}

func (flags *eventFlags) query(f *filters, args []string) (q history.Query, err error) {
	if len(args) > 0 {
		key, err := parseTarget(args)
		if err != nil {
			return q, err
		}
		q.Kind, q.Name = key.Kind, key.Name
	}
	if q.Namespace, err = flags.typedNamespace(); err != nil {
		return q, err
	}
	q.Cluster = strings.ToLower(strings.TrimSpace(flags.cluster))
	if q.Cluster != "" {
		if err := bus.CheckName("--cluster", q.Cluster); err != nil {
			return q, err
		}
	}
	q.Release = strings.TrimPrefix(strings.TrimSpace(f.release), "#")
	if q.Types, err = history.ParseTypes(f.types); err != nil {
		return q, fmt.Errorf("--type: %w", err)
	}
	if q.Since, err = parseTime(f.since); err != nil {
		return q, fmt.Errorf("--since: %w", err)
	}
	if q.Until, err = parseTime(f.until); err != nil {
		return q, fmt.Errorf("--until: %w", err)
	}
	return q, nil
}

// parseTime takes a time without a zone as local, which is how the commands print it.
func parseTime(typed string) (time.Time, error) {
	typed = strings.TrimSpace(typed)
	if typed == "" {
		return time.Time{}, nil
	}
	if regexp.MustCompile(`^\d+M$`).MatchString(typed) {
		return time.Time{}, fmt.Errorf("%q is ambiguous: write %s for minutes, or a number of days like 30d",
			typed, strings.ToLower(typed))
	}
	lower := strings.ToLower(typed)
	if ago, err := time.ParseDuration(lower); err == nil {
		return time.Now().Add(-ago.Abs()), nil
	}
	if count, isDays := strings.CutSuffix(lower, "d"); isDays {
		if days, err := strconv.ParseUint(count, 10, 16); err == nil {
			return time.Now().AddDate(0, 0, -int(days)), nil
		}
	}
	for _, layout := range []string{
		time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04", time.DateOnly,
	} {
		if t, err := time.ParseInLocation(layout, strings.ToUpper(typed), time.Local); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is not a time like 90m, 7d, 2026-03-01 or 2026-03-01T12:00:00Z", typed)
}
