package watcher

import (
	"errors"

	"github.com/spf13/cobra"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/watcher/secrets"
)

// fillSecretsCommand is for a Job of the chart's, and no part of the public interface.
func fillSecretsCommand() *cobra.Command {
	var kube command.Kube
	cmd := &cobra.Command{
		Use: "fill-secrets", Short: "Fill in the Secrets of the bundled NATS that are still empty",
		Hidden: true, Args: cobra.NoArgs,
	}
	kube.AddFlags(cmd.Flags())
	namespace := cmd.Flags().String("namespace", "bookend", "namespace of the Secrets")
	passwords := cmd.Flags().StringSlice("passwords", nil, "Secrets that need a password")
	certificate := cmd.Flags().String("certificate", "", "Secret that needs a certificate")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := kube.REST()
		if err != nil {
			return err
		}
		c, err := client.New(config, client.Options{})
		if err != nil {
			return err
		}
		var errs []error
		for _, name := range *passwords {
			errs = append(errs, secrets.FillPassword(cmd.Context(), c, client.ObjectKey{Namespace: *namespace, Name: name}))
		}
		if *certificate != "" {
			key := client.ObjectKey{Namespace: *namespace, Name: *certificate}
			errs = append(errs, secrets.FillCertificate(cmd.Context(), c, key))
		}
		return errors.Join(errs...)
	}
	return cmd
}
