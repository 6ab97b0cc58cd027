// Package command starts Bookend's programs: flags from the environment, the version, logs and signals.
package command

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/bookend-dev/bookend/services/internal/release/text"
)

// The prefixes of the variables that stand for flags. They differ, because a task that calls `bookend` is given
// BOOKEND_CONTEXT and the like.
const (
	ServiceEnv = "BOOKEND_"
	CLIEnv     = "BOOKEND_CLI_"
)

// version is set by the linker in `make build`.
var version string

// Version returns what this program was built from.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// ExitError ends the program with a code other than 1.
type ExitError struct {
	Code int
	Err  error
}

func (e ExitError) Error() string { return e.Err.Error() }
func (e ExitError) Unwrap() error { return e.Err }

// Run executes the command until it ends or a signal comes, and returns the exit code.
// Each flag that is not given is read from envPrefix + its name in capitals.
func Run(root *cobra.Command, envPrefix string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the program at once.
	context.AfterFunc(ctx, stop)

	root.Version, root.SilenceUsage, root.SilenceErrors = Version(), true, true
	root.SetUsageTemplate(root.UsageTemplate() + fmt.Sprintf("\nEvery flag can be set in the environment: "+
		"--nats-url as %sNATS_URL.\n", envPrefix))
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error { return readEnv(cmd.Flags(), envPrefix) }
	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	// An error may quote a file, an event or a task.
	for line := range strings.Lines(root.Name() + ": " + err.Error()) {
		root.PrintErrln(strings.TrimRight(text.Line(line), " "))
	}
	if exit, ok := errors.AsType[ExitError](err); ok {
		return exit.Code
	}
	return 1
}

func readEnv(flags *pflag.FlagSet, prefix string) error {
	var errs []error
	flags.VisitAll(func(f *pflag.Flag) {
		name := prefix + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		if value := strings.TrimSpace(os.Getenv(name)); value != "" && !f.Changed {
			if err := flags.Set(f.Name, value); err != nil {
				errs = append(errs, fmt.Errorf("%s: %w", name, err))
			}
		}
	})
	return errors.Join(errs...)
}

// Logging holds a service's log flags.
type Logging struct{ level slog.Level }

// AddFlags adds --log-level.
func (l *Logging) AddFlags(flags *pflag.FlagSet) {
	flags.TextVar(&l.level, "log-level", slog.LevelInfo, "debug, info, warn or error")
}

// Start sends the logs of the program and its libraries to stderr, as JSON.
func (l *Logging) Start() {
	logger := slog.New(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: l.level}))
	slog.SetDefault(logger)
	klog.SetSlogLogger(logger)
	ctrllog.SetLogger(logr.FromSlogHandler(logger.Handler()))
}

// List tidies a list flag as people type it: with spaces, capitals or a trailing comma.
func List(typed []string) []string {
	return strings.Fields(strings.ToLower(strings.Join(typed, " ")))
}
