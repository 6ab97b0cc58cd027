package command

import (
	"fmt"

	"github.com/spf13/pflag"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// Kube holds the flags that say which cluster to use.
type Kube struct{ path, context string }

// AddFlags adds --kubeconfig and --context.
func (k *Kube) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&k.path, "kubeconfig", "",
		"kubeconfig file (default: $KUBECONFIG, ~/.kube/config, then the pod's service account)")
	flags.StringVar(&k.context, "context", "", "kubeconfig context")
}

// ClientConfig returns the kubeconfig as kubectl would load it.
func (k *Kube) ClientConfig() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = k.path
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules,
		&clientcmd.ConfigOverrides{CurrentContext: k.context})
}

// REST returns a client configuration that leaves rate limits to the API server.
func (k *Kube) REST() (*rest.Config, error) {
	config, err := k.ClientConfig().ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("find the cluster: %w", err)
	}
	config.QPS = -1
	return config, nil
}
