package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/cli/tasklog"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// The exit codes of `bookend wait`, beside 0 and 1.
const (
	exitFailed     = 2
	exitTimedOut   = 3
	exitSuperseded = 4
)

type waitOptions struct {
	cmd                           *cobra.Command
	image, version, labelSelector string
	files                         []string
	timeout                       time.Duration
	// follower is nil without --logs.
	follower *tasklog.Follower
}

func waitCommand(flags *eventFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use: "wait (KIND/NAME... | -f FILE | -l SELECTOR)", GroupID: groupLook,
		Short: "Wait for releases to end, for a pipeline",
		Long: `Wait for the release of each workload's current template or, with --image or --version, for that release to
appear. With -f or -l it then waits for the workloads' apps too. It stops at the first release that does not succeed.

Exit codes: 0 succeeded, 1 error, 2 failed, 3 timed out, 4 superseded.`,
		Example: "  bookend wait deployment/web statefulset/db -n shop --logs\n" +
			"  helm get manifest shop -n shop | bookend wait -n shop -f -\n" +
			"  bookend wait rollout/web -n shop --image shop/web:1.4.2 --timeout 1h",
		ValidArgsFunction: flags.completeTarget,
	}
	o := &waitOptions{cmd: cmd}
	cmd.Flags().StringVar(&o.image, "image", "", "wait for a release that has this image, as the template spells it")
	cmd.Flags().StringVar(&o.version, "version", "", "wait for a release that has this bookend.dev/version")
	cmd.Flags().StringArrayVarP(&o.files, "filename", "f", nil, "file or folder of manifests, or - for standard input")
	cmd.Flags().StringVarP(&o.labelSelector, "selector", "l", "", "the workloads that have these labels, like team=shop")
	cmd.Flags().DurationVar(&o.timeout, "timeout", 30*time.Minute, "how long to wait")
	logs := cmd.Flags().Bool("logs", false, "also print the tasks' output")
	flags.addNATSFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		o.image, o.version = strings.TrimSpace(o.image), strings.TrimSpace(o.version)
		c, keys, err := waitTargets(flags.kubeFlags, o, args)
		if err != nil {
			return err
		}
		if *logs {
			reader, err := flags.logReader()
			if err != nil {
				return err
			}
			o.follower = &tasklog.Follower{Reader: reader, OutputOf: prefixed(cmd, len(keys) > 1)}
			defer o.follower.Close(cmd.Context())
		}
		ctx, cancel := context.WithTimeout(cmd.Context(), o.timeout)
		defer cancel()
		apps, err := o.waitForAll(ctx, c, keys, len(keys) > 1)
		if err == nil && len(args) == 0 {
			// --image and --version are the workloads'. An app's release need not have them.
			o.image, o.version = "", ""
			_, err = o.waitForAll(ctx, c, apps, true)
		}
		return err
	}
	return cmd
}

// waitForAll returns the apps to which the releases belong.
func (o *waitOptions) waitForAll(
	ctx context.Context, c client.WithWatch, keys []workload.Key, named bool,
) (apps []workload.Key, _ error) {
	group, waiting := errgroup.WithContext(ctx)
	waiters, errs := make([]*waiter, len(keys)), make([]error, len(keys))
	for i, key := range keys {
		waiters[i] = &waiter{target: target{Key: key, client: c}, waitOptions: o}
		if named {
			waiters[i].prefix = key.String() + " "
		}
		group.Go(func() error {
			errs[i] = waiters[i].wait(waiting)
			return errs[i]
		})
	}
	err := group.Wait()
	var unfinished []string
	for i, w := range waiters {
		if errors.Is(errs[i], context.Canceled) || errors.Is(errs[i], context.DeadlineExceeded) {
			unfinished = append(unfinished, w.prefix+w.shown)
		} else if w.latest != nil && w.latest.Status.App != "" {
			apps = append(apps, workload.Key{Namespace: w.Namespace, Kind: workload.KindApp, Name: w.latest.Status.App})
		}
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, command.ExitError{
			Code: exitTimedOut, Err: fmt.Errorf("timed out after %s: %s", o.timeout, strings.Join(unfinished, "\n")),
		}
	case err != nil && len(unfinished) > 0 && ctx.Err() == nil:
		return nil, fmt.Errorf("%w\nOther releases that it did not wait for: %d", err, len(unfinished))
	}
	return distinct(apps), err
}

func distinct(keys []workload.Key) (once []workload.Key) {
	for _, key := range keys {
		if !slices.Contains(once, key) {
			once = append(once, key)
		}
	}
	return once
}
