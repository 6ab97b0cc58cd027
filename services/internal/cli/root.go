// Package cli is the bookend command.
package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/bookend-dev/bookend/services/internal/cli/natsfind"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/events/bus"
	"github.com/bookend-dev/bookend/services/internal/keptn"
	"github.com/bookend-dev/bookend/services/internal/workload/lookup"
)

// The groups of commands in --help.
const (
	groupLook    = "look"
	groupAct     = "act"
	groupHistory = "history"
)

// app holds the flags that commands share.
type app struct {
	kube             command.Kube
	nats             bus.Options
	namespace        string
	cluster          string
	file             string
	bookendNamespace string
	meant            meantRelease
}

// Command returns bookend.
func Command() *cobra.Command {
	ctrllog.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	a := &app{}
	root := &cobra.Command{
		Use:   "bookend",
		Short: "See and steer the tasks around your deployments",
		Example: `  bookend status -n shop
  bookend logs deployment/web -n shop
  bookend wait deployment/web -n shop --image shop/web:1.4.2
  bookend retry deployment/web -n shop --reason "the database is back"`,
	}
	if strings.HasPrefix(filepath.Base(os.Args[0]), "kubectl-") {
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl bookend"}
	}
	a.kube.AddFlags(root.PersistentFlags())
	root.PersistentFlags().StringVarP(&a.namespace, "namespace", "n", "",
		"namespace (default: the kubeconfig's; for events, all)")
	root.AddGroup(
		&cobra.Group{ID: groupLook, Title: "Look:"},
		&cobra.Group{ID: groupAct, Title: "Act on a release:"},
		&cobra.Group{ID: groupHistory, Title: "Read the events:"},
	)
	root.AddCommand(
		a.statusCommand(), a.logsCommand(), a.planCommand(), a.waitCommand(), a.doctorCommand(), a.unusedCommand(),
		a.retryCommand(), a.skipCommand(), a.approveCommand(), a.rejectCommand(), a.unholdCommand(), a.resumeCommand(),
		a.eventsCommand(), a.historyCommand(), a.replayCommand(), a.forwardCommand(), a.uiCommand(),
	)
	return root
}

func (a *app) client() (client.WithWatch, error) {
	config, err := a.kube.REST()
	if err != nil {
		return nil, err
	}
	return client.NewWithWatch(config, client.Options{Scheme: lookup.Scheme(keptn.AddToScheme)})
}

// typedNamespace returns --namespace, which may be empty.
func (a *app) typedNamespace() (string, error) {
	namespace := strings.ToLower(strings.TrimSpace(a.namespace))
	if namespace == "" {
		return "", nil
	}
	return namespace, bus.CheckName("--namespace", namespace)
}

// currentNamespace falls back on the kubeconfig, as kubectl does.
func (a *app) currentNamespace() (string, error) {
	if namespace, err := a.typedNamespace(); namespace != "" {
		return namespace, err
	}
	namespace, _, err := a.kube.ClientConfig().Namespace()
	if err != nil {
		return "", fmt.Errorf("set --namespace, as the kubeconfig gives none: %w", err)
	}
	return namespace, nil
}

func (a *app) addNATSFlags(cmd *cobra.Command) {
	a.nats.AddFlags(cmd.Flags(), "NATS servers (default: those of a Helm install, through the kubeconfig)")
	cmd.Flags().StringVar(&a.bookendNamespace, "bookend-namespace", "bookend", "namespace of the Helm install")
	cmd.Flags().StringVar(&a.cluster, "cluster", "", "only this cluster, as the watcher's --cluster names it")
}

func (a *app) dial(ctx context.Context) (*bus.Conn, error) { return a.dialAs(ctx, "subscriber") }

// dialAs takes the chart's NATS user of this name, unless the flags say where NATS is.
func (a *app) dialAs(ctx context.Context, user string) (*bus.Conn, error) {
	if a.nats.URL != "" {
		return bus.Dial(a.nats, "bookend")
	}
	config, err := a.kube.REST()
	if err != nil {
		return nil, fmt.Errorf("set --nats-url, or %w", err)
	}
	return natsfind.Dial(ctx, config, a.bookendNamespace, user)
}
