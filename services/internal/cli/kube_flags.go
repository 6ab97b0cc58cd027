package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// kubeFlags say which cluster and namespace a command is for.
type kubeFlags struct {
	kube      command.Kube
	namespace string
}

func (k *kubeFlags) client() (client.WithWatch, error) {
	config, err := k.kube.REST()
	if err != nil {
		return nil, err
	}
	return lookup.Connect(config, lookup.Scheme(keptn.AddToScheme))
}

// typedNamespace returns --namespace, which may be empty.
func (k *kubeFlags) typedNamespace() (string, error) {
	namespace := strings.ToLower(strings.TrimSpace(k.namespace))
	if namespace == "" {
		return "", nil
	}
	return namespace, bus.CheckName("--namespace", namespace)
}

// currentNamespace falls back on the kubeconfig, as kubectl does.
func (k *kubeFlags) currentNamespace() (string, error) {
	if namespace, err := k.typedNamespace(); namespace != "" {
		return namespace, err
	}
	namespace, _, err := k.kube.ClientConfig().Namespace()
	if err != nil {
		return "", fmt.Errorf("set --namespace, as the kubeconfig gives none: %w", err)
	}
	return namespace, nil
}

// connect returns a client with the current namespace.
func (k *kubeFlags) connect() (client.WithWatch, string, error) {
	namespace, err := k.currentNamespace()
	if err != nil {
		return nil, "", err
	}
	c, err := k.client()
	return c, namespace, err
}

// visibleNamespace is for a command that looks in every namespace unless it is given one. For a user who may not list
// every namespace's Releases, it returns the kubeconfig's, and says so.
func (k *kubeFlags) visibleNamespace(cmd *cobra.Command, c client.Client) (string, error) {
	if namespace, err := k.typedNamespace(); namespace != "" {
		return namespace, err
	}
	if !apierrors.IsForbidden(c.List(cmd.Context(), &v1alpha1.ReleaseList{}, client.Limit(1))) {
		return "", nil
	}
	namespace, err := k.currentNamespace()
	cmd.PrintErrf("You may not look in every namespace, so this is for %s alone. -n picks another.\n", namespace)
	return namespace, err
}
