// Command lab is what the Makefile calls to run the lab, the demo and the benchmarks, and to find tools.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/bookend-dev/bookend/test/bench"
	"github.com/bookend-dev/bookend/test/demo"
	"github.com/bookend-dev/bookend/test/lab"
	"github.com/bookend-dev/bookend/test/lab/programs"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE)
	err := dispatch(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "lab:", err)
		os.Exit(1)
	}
}

func dispatch(ctx context.Context, args []string) error {
	switch {
	case len(args) == 2 && args[0] == "up":
		return lab.Up(ctx, lab.Node(args[1]))
	case len(args) == 3 && args[0] == "serve":
		return lab.Serve(ctx, lab.Node(args[1]), args[2])
	case len(args) == 1 && args[0] == "down":
		return lab.Down(ctx)
	case len(args) > 0 && args[0] == "demo":
		return demo.Run(ctx, os.Stdout, slices.Contains(args, "keep"))
	case len(args) > 0 && args[0] == "bench":
		return bench.Run(ctx, os.Stdout, args[1:])
	case len(args) > 1 && args[0] == "path":
		err := programs.Need(ctx, args[1:]...)
		fmt.Println(os.Getenv("PATH"))
		return err
	}
	return errors.New("usage: lab up real|sim, lab down, lab demo [keep], lab bench [NAME…], lab path PROGRAM")
}
