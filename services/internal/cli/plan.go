package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/cli/doctor"
	"github.com/bookend-dev/bookend/services/internal/cli/manifests"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/release/preview"
	"github.com/bookend-dev/bookend/services/internal/watcher/dryrun"
	"github.com/bookend-dev/bookend/services/internal/webhooks"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

type planOptions struct {
	files                                 []string
	image, mode, deployer, keptnNamespace string
}

// planReport is what `bookend plan -o json` prints.
type planReport struct {
	Releases []preview.Release `json:"releases"`
	// Problems and Warnings are those of the definitions in the manifests.
	Problems []string `json:"problems,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

func planCommand(k *kubeFlags) *cobra.Command {
	cmd := &cobra.Command{
		Use: "plan (-f FILE | KIND/NAME)", GroupID: groupLook, Short: "Show what a change would run, and change nothing",
		Long: "Show what would run if the manifests were applied, or if a workload got a new image.\n\n" +
			"Exit codes: 0 no problem, 1 error, 2 a task or a parameter is missing, or something would be refused.",
		Example: "  bookend plan deployment/web -n shop\n  helm template shop ./chart | bookend plan -n shop -f -",
		Args:    cobra.MaximumNArgs(2),
	}
	o, output := &planOptions{}, addOutput(cmd)
	cmd.Flags().StringArrayVarP(&o.files, "filename", "f", nil, "file or folder of manifests, or - for standard input")
	cmd.Flags().StringVar(&o.image, "image", "", "with KIND/NAME, the first container's new image (default: some other)")
	cmd.Flags().StringVar(&o.deployer, "deployer", "", "user who would apply the change (default: you)")
	cmd.Flags().StringVar(&o.mode, "mode", string(v1alpha1.Blocking), "the watcher's --mode")
	cmd.Flags().StringVar(&o.keptnNamespace, "keptn-namespace", keptn.DefaultNamespace, "the watcher's --keptn-namespace")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if (len(args) > 0) == (len(o.files) > 0) || o.image != "" && len(args) == 0 {
			return errors.New("give either -f FILE, with - for standard input, or KIND/NAME, which may have --image")
		}
		report, err := makePlan(k, cmd, o, args)
		if err != nil {
			return err
		}
		if output.value == formatJSON {
			err = writeJSON(cmd.OutOrStdout(), report)
		} else {
			err = printPlan(cmd.OutOrStdout(), report)
		}
		count := len(report.Problems)
		for _, rel := range report.Releases {
			count += len(rel.Problems)
		}
		if count > 0 && err == nil {
			return command.ExitError{Code: exitFailed, Err: fmt.Errorf("problems found: %d", count)}
		}
		return err
	}
	return cmd
}

func makePlan(k *kubeFlags, cmd *cobra.Command, o *planOptions, args []string) (report planReport, _ error) {
	ctx := cmd.Context()
	c, err := k.client()
	if err != nil {
		return report, err
	}
	run, err := o.newRun(ctx, c)
	if err != nil {
		return report, err
	}
	var objects []client.Object
	if len(args) > 0 {
		objects, err = withNewImage(ctx, k, args, strings.TrimSpace(o.image))
	} else {
		objects, report.Problems, err = readManifests(k, cmd, c, o.files)
	}
	if err != nil {
		return report, err
	}
	report.checkDefinitions(objects, run.Now)
	report.Releases, err = run.Preview(ctx, objects)
	if report.Releases == nil {
		report.Releases = []preview.Release{}
	}
	if hidden := run.Hidden(); len(hidden) > 0 {
		report.Warnings = append(report.Warnings, "this leaves out what you may not list: "+strings.Join(hidden, ", "))
	}
	return report, err
}

func (o *planOptions) newRun(ctx context.Context, c client.Client) (*dryrun.Run, error) {
	mode, err := plan.ParseMode(o.mode)
	if err != nil {
		return nil, fmt.Errorf("--mode: %w", err)
	}
	if _, err := c.RESTMapper().RESTMapping(v1alpha1.GroupVersion.WithKind("Release").GroupKind()); err != nil {
		return nil, fmt.Errorf("this cluster has no Bookend, or does not answer: %w", err)
	}
	// A user who may not read the webhooks gets the plan of a watcher that has no --keptn.
	config := &registrationv1.MutatingWebhookConfiguration{}
	_ = c.Get(ctx, client.ObjectKey{Name: webhooks.ConfigName}, config)
	run := &dryrun.Run{
		Cluster: c, Dialect: doctor.KeptnAdapter(config, o.keptnNamespace), DefaultMode: mode,
		Deployer: strings.TrimSpace(o.deployer), Now: time.Now(),
	}
	if run.Deployer == "" {
		if run.Deployer, err = lookup.User(ctx, c); err != nil {
			return nil, fmt.Errorf("set --deployer: %w", err)
		}
	}
	return run, nil
}

// readManifests also says which of Bookend's own objects their schemas refuse.
func readManifests(
	k *kubeFlags, cmd *cobra.Command, c client.Client, files []string,
) (all []client.Object, refused []string, err error) {
	reader := &manifests.Reader{Cluster: c}
	if reader.Namespace, err = k.currentNamespace(); err != nil {
		return nil, nil, err
	}
	if files, err = manifests.Files(files); err != nil {
		return nil, nil, err
	}
	for _, name := range files {
		input := io.NopCloser(cmd.InOrStdin())
		if name != "-" {
			if input, err = os.Open(name); err != nil { //nolint:gosec // The user names it.
				return nil, nil, err
			}
		}
		objects, err := reader.Read(cmd.Context(), input)
		if err = errors.Join(err, input.Close()); err != nil {
			return nil, nil, fmt.Errorf("-f %s: %w", name, err)
		}
		all = append(all, objects...)
	}
	if len(all)+len(reader.Refused) == 0 {
		// A command before it in a pipe may have failed.
		return nil, nil, errors.New("the manifests have no workload, Task, ClusterTask or App")
	}
	return all, reader.Refused, nil
}

// withNewImage returns the object that has a workload's template, with another image in its first container.
func withNewImage(ctx context.Context, k *kubeFlags, args []string, image string) ([]client.Object, error) {
	t, err := k.target(args)
	if err != nil {
		return nil, err
	}
	if t.Kind == workload.KindApp {
		return nil, errors.New("an app is released when a member changes, so name a member")
	}
	w, err := t.live(ctx)
	switch {
	case err != nil:
		return nil, err
	case w == nil:
		return nil, fmt.Errorf("there is no %s in namespace %s", t.Key, t.Namespace)
	case w.Template() == nil || kinds.Wrap(workload.TemplateHolder(w)) == nil:
		return nil, fmt.Errorf("%s takes its template from an object that is missing, or is no workload", t.Key)
	}
	first := &w.Template().Spec.Containers[0]
	if image == "" {
		image = first.Image + "-next"
	}
	first.Image = image
	return []client.Object{workload.TemplateHolder(w)}, nil
}
