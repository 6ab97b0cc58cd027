// Package bench measures Bookend beside the least that the same work could cost. docs/performance.md has the method.
package bench

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

type benchmark struct {
	name string
	run  func(context.Context, *report) error
}

var benchmarks = []benchmark{
	{"hooks", hooks}, {"burst", burst}, {"settled", settled}, {"neighbours", neighbours}, {"admission", admission},
	{"runners", runners}, {"jobs", runningJobs}, {"stream", stream},
}

// Run runs the benchmarks that have these names, or all of them, and prints a table.
func Run(ctx context.Context, out io.Writer, names []string) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if err := lab.Prepare(ctx, programs.SimNode, []string{"nats-server"}); err != nil {
		return err
	}
	fmt.Fprintf(out, "On %d cores.\n", runtime.NumCPU())
	var r report
	defer r.print(out)
	for _, b := range chosen {
		progress("%s", b.name)
		if err := b.run(ctx, &r); err != nil {
			return fmt.Errorf("%s: %w", b.name, err)
		}
	}
	return nil
}

func choose(names []string) ([]benchmark, error) {
	if len(names) == 0 {
		return benchmarks, nil
	}
	var known []string
	for _, b := range benchmarks {
		known = append(known, b.name)
	}
	var chosen []benchmark
	for _, name := range strings.Fields(strings.ToLower(strings.ReplaceAll(strings.Join(names, " "), ",", " "))) {
		at := slices.Index(known, name)
		if at < 0 {
			return nil, fmt.Errorf("there is no benchmark %q: choose from %s", name, strings.Join(known, ", "))
		}
		chosen = append(chosen, benchmarks[at])
	}
	return chosen, nil
}

func progress(format string, args ...any) { fmt.Fprintf(os.Stderr, "bench: "+format+"\n", args...) }
