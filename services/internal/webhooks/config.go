// Package webhooks renders and edits Bookend's two webhook configurations.
package webhooks

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"text/template"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/deploy"
	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

const (
	// ConfigName is the name of both configurations.
	ConfigName = "bookend"
	// Suffix ends the name of every webhook.
	Suffix = ".admission.bookend.dev"
)

// The kinds of configuration. Only the mutating one says whether Bookend is suspended.
const (
	Mutating   = "MutatingWebhookConfiguration"
	Validating = "ValidatingWebhookConfiguration"
)

// Config is a configuration of either kind. A mutating one has every field that a validating one has.
type Config = registrationv1.MutatingWebhookConfiguration

// Settings are what the chart's template takes.
type Settings struct {
	// Service names a Service in Namespace, which is the watcher's own.
	Namespace, Service string
	// URL, if set, takes the place of the Service, for a watcher outside the cluster.
	URL string
	// User is the name by which the API server knows the watcher.
	User           string
	WorkloadPolicy registrationv1.FailurePolicyType
	Keptn          bool
}

// Render returns the configurations by their kind, as the chart renders them.
func (s Settings) Render() (map[string]*Config, error) {
	configs := map[string]*Config{}
	for _, manifest := range s.manifests("bookend.webhooks") {
		config := &Config{}
		if err := yaml.UnmarshalStrict([]byte(manifest), config); err != nil {
			return nil, fmt.Errorf("render the webhooks: %w", err)
		}
		for i := range config.Webhooks {
			if to := &config.Webhooks[i].ClientConfig; s.URL != "" {
				to.URL, to.Service = new(strings.TrimRight(s.URL, "/")+*to.Service.Path), nil
			}
		}
		configs[config.Kind] = config
	}
	return configs, nil
}

// manifests renders one of the chart's definitions. The template is part of the program, so that cannot fail.
func (s Settings) manifests(definition string) []string {
	var all strings.Builder
	utilruntime.Must(template.Must(template.New("").Parse(deploy.Webhooks)).ExecuteTemplate(&all, definition, s))
	return strings.Split(strings.TrimPrefix(all.String(), "\n---\n"), "\n---\n")
}

// Has reports whether the configuration has the webhook of this name, which is given without Suffix.
func Has(config *Config, name string) bool {
	return slices.ContainsFunc(config.Webhooks,
		func(w registrationv1.MutatingWebhook) bool { return w.Name == name+Suffix })
}

// SetSuspended turns the webhooks off or on. It adds a match condition and removes nothing, so a GitOps tool that
// installed the chart sees no drift to heal. The webhook `releases` stays on, because it guards who did what.
func SetSuspended(config *Config, suspended bool) {
	never := registrationv1.MatchCondition{Name: v1alpha1.SuspendedAnnotation, Expression: "false"}
	for i := range config.Webhooks {
		switch w := &config.Webhooks[i]; {
		case !suspended:
			w.MatchConditions = slices.DeleteFunc(w.MatchConditions,
				func(c registrationv1.MatchCondition) bool { return c == never })
		case w.Name != "releases"+Suffix && !slices.Contains(w.MatchConditions, never):
			w.MatchConditions = append(w.MatchConditions, never)
		}
	}
}

// Edit changes the stored configuration of this kind. It writes nothing if change leaves it as it is.
func Edit(ctx context.Context, c client.Client, kind string, change func(*Config)) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		stored, config := &unstructured.Unstructured{}, &Config{}
		stored.SetGroupVersionKind(registrationv1.SchemeGroupVersion.WithKind(kind))
		if err := c.Get(ctx, client.ObjectKey{Name: ConfigName}, stored); err != nil {
			return err
		}
		if err := runtime.DefaultUnstructuredConverter.FromUnstructured(stored.Object, config); err != nil {
			return err
		}
		next := config.DeepCopy()
		change(next)
		if equality.Semantic.DeepEqual(next, config) {
			return nil
		}
		return write(ctx, c, next)
	})
}

// write creates the configuration if it was not read from the cluster.
func write(ctx context.Context, c client.Client, config *Config) error {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(config)
	switch {
	case err != nil:
		return err
	case config.ResourceVersion == "":
		return c.Create(ctx, &unstructured.Unstructured{Object: content})
	}
	return c.Update(ctx, &unstructured.Unstructured{Object: content})
}
