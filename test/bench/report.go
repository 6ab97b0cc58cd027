package bench

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// report is the table. A missed target is a finding, not an error.
type report struct{ rows []row }

type row struct {
	what, base, bookend, ratio string
	// target is empty for a row that only informs.
	target string
	met    bool
}

func (r *report) add(row row) {
	progress("  %s", strings.Join(strings.Fields(row.cells()), " "))
	r.rows = append(r.rows, row)
}

// slower adds a time that may be at most limit times the base. A limit of 0 sets no target.
func (r *report) slower(what string, base, took time.Duration, limit float64) {
	ratio := took.Seconds() / base.Seconds()
	entry := row{
		what: what, base: duration(base), bookend: duration(took), ratio: fmt.Sprintf("%.2f ×", ratio), met: ratio <= limit,
	}
	if limit > 0 {
		entry.target = fmt.Sprintf("≤ %g ×", limit)
	}
	r.add(entry)
}

// memory adds a figure that may be at most the limit. A limit of 0 sets no target.
func (r *report) memory(what string, megabytes, limit float64) {
	entry := row{what: what, bookend: fmt.Sprintf("%.0f MB", megabytes), met: megabytes <= limit}
	if limit > 0 {
		entry.target = fmt.Sprintf("≤ %g MB", limit)
	}
	r.add(entry)
}

func (r *report) none(what string, count float64) {
	r.add(row{what: what, bookend: fmt.Sprintf("%.0f", count), target: "0", met: count == 0})
}

func (r row) cells() string {
	verdict := "MISSED"
	switch {
	case r.target == "":
		verdict = ""
	case r.met:
		verdict = "met"
	}
	return strings.Join([]string{r.what, r.base, r.bookend, r.ratio, r.target, verdict}, "\t")
}

func (r *report) print(out io.Writer) {
	if len(r.rows) == 0 {
		return
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "\tWithout Bookend\tBookend\tRatio\tTarget\t")
	for _, row := range r.rows {
		fmt.Fprintln(w, row.cells())
	}
	// A terminal that is gone has nobody to tell.
	_ = w.Flush()
}

func duration(d time.Duration) string {
	if d < time.Second {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.2f s", d.Seconds())
}

func median[T cmp.Ordered](samples []T) T {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}
