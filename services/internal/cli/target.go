package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/events/pause"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/triage"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

func needsTarget(_ *cobra.Command, args []string) error {
	if len(args) == 0 || len(args) > 2 {
		return errors.New("name one workload, like deployment/web")
	}
	return nil
}

// parseTarget reads KIND/NAME, or KIND NAME.
func parseTarget(args []string) (workload.Key, error) {
	typed := strings.Join(args, "/")
	kind, name, found := strings.Cut(typed, "/")
	name = strings.ToLower(strings.TrimSpace(name))
	if !found || len(validation.IsDNS1123Subdomain(name)) > 0 {
		return workload.Key{}, fmt.Errorf("%q is not a workload like deployment/web", typed)
	}
	kind, err := kinds.Parse(kind)
	return workload.Key{Kind: kind, Name: name}, err
}

// target is a workload in a cluster.
type target struct {
	workload.Key
	client client.WithWatch
}

func (k *kubeFlags) target(args []string) (target, error) {
	key, err := parseTarget(args)
	if err != nil {
		return target{}, err
	}
	t := target{Key: key}
	t.client, t.Namespace, err = k.connect()
	return t, err
}

func (t target) selector() []client.ListOption {
	return []client.ListOption{
		client.InNamespace(t.Namespace), client.MatchingFields{"spec.workload.kind": t.Kind, "spec.workload.name": t.Name},
	}
}

// listReleases returns Releases, with each workload's oldest first, and the list's resourceVersion.
func listReleases(ctx context.Context, c client.Reader, opts ...client.ListOption) (release.History, string, error) {
	var list v1alpha1.ReleaseList
	if err := c.List(ctx, &list, opts...); err != nil {
		if lookup.Absent(err) {
			return nil, "", fmt.Errorf("this cluster has no Bookend: %w", err)
		}
		return nil, "", err
	}
	var all release.History
	for i := range list.Items {
		all = append(all, &list.Items[i])
	}
	gone := func(rel *v1alpha1.Release) int { return min(len(rel.Status.Ended), 1) }
	slices.SortFunc(all, func(a, b *v1alpha1.Release) int {
		return cmp.Or(
			strings.Compare(a.Namespace, b.Namespace),
			strings.Compare(release.KeyOf(a).String(), release.KeyOf(b).String()),
			gone(b)-gone(a), a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Spec.Number, b.Spec.Number),
		)
	})
	return all, list.ResourceVersion, nil
}

// releases returns at least one, or an error.
func (t target) releases(ctx context.Context) (release.History, error) {
	all, _, err := listReleases(ctx, t.client, t.selector()...)
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("%s has no release in namespace %s; check the name and -n, or run `bookend doctor`",
			t.Key, t.Namespace)
	}
	return all, err
}

// neighbours returns the Releases of the namespace, if the release has to do with any of them.
func (t target) neighbours(ctx context.Context, rel *v1alpha1.Release) (release.History, error) {
	if rel.Status.App == "" && len(rel.Status.Members) == 0 && !triage.FailedWithAnother(rel) {
		return nil, nil
	}
	all, _, err := listReleases(ctx, t.client, client.InNamespace(t.Namespace))
	return all, err
}

// related returns the release, that of its app, and the one that failed first.
func (t target) related(ctx context.Context, rel *v1alpha1.Release) (release.History, error) {
	all, err := t.neighbours(ctx, rel)
	related := release.History{rel}
	for _, other := range []*v1alpha1.Release{triage.AppOf(rel, all), triage.Origin(rel, all)} {
		if other != nil && related.Named(other.Name) == nil {
			related = append(related, other)
		}
	}
	return related, err
}

var errReleaseDeleted = errors.New("the release was deleted")

// isNamed takes a release's name, or its number with or without a #.
func isNamed(rel *v1alpha1.Release, typed string) bool {
	typed = strings.TrimPrefix(strings.TrimSpace(typed), "#")
	return strings.EqualFold(typed, rel.Name) || typed == strconv.Itoa(int(rel.Spec.Number))
}

// title is like deployment/web #7.
func title(rel *v1alpha1.Release) string {
	return fmt.Sprintf("%s #%d", release.KeyOf(rel), rel.Spec.Number)
}

// commandFor returns a command line that names the release's workload.
func commandFor(verb string, rel *v1alpha1.Release) string {
	return fmt.Sprintf("bookend %s %s -n %s", verb, release.KeyOf(rel), rel.Namespace)
}

// until calls done with the workload's Releases each time they change. It rides out an API server that is away.
func (t target) until(ctx context.Context, done func(release.History) (bool, error)) error {
	for first := true; ; first = false {
		all, version, err := listReleases(ctx, t.client, t.selector()...)
		if err == nil {
			var finished bool
			finished, err = done(all)
			if finished {
				return err
			}
		}
		if err == nil {
			err = t.awaitChange(ctx, version)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil && (first || apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err)) {
			return err
		}
		if err != nil {
			pause.For(ctx, time.Second)
		}
	}
}

func (t target) awaitChange(ctx context.Context, version string) error {
	from := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: version}}
	changes, err := t.client.Watch(ctx, &v1alpha1.ReleaseList{}, append(t.selector(), from)...)
	if err != nil {
		return err
	}
	defer changes.Stop()
	<-changes.ResultChan()
	return nil
}

func (k *kubeFlags) completeTarget(cmd *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	c, namespace, err := k.connect()
	if len(args) > 0 || err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	// A completion has nowhere to show an error.
	all, _, _ := listReleases(cmd.Context(), c, client.InNamespace(namespace))
	var names []string
	for _, rel := range all {
		names = append(names, release.KeyOf(rel).String())
	}
	return slices.Compact(names), cobra.ShellCompDirectiveNoFileComp
}
