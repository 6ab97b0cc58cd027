// Package cli is the bookend command.
package cli

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

// The groups of commands in --help.
const (
	groupLook    = "look"
	groupAct     = "act"
	groupHistory = "history"
)

// Command returns bookend.
func Command() *cobra.Command {
	ctrllog.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	k := &kubeFlags{}
	events := &eventFlags{kubeFlags: k}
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
	k.kube.AddFlags(root.PersistentFlags())
	root.PersistentFlags().StringVarP(&k.namespace, "namespace", "n", "",
		"namespace (default: the kubeconfig's; for events, all)")
	root.AddGroup(
		&cobra.Group{ID: groupLook, Title: "Look:"},
		&cobra.Group{ID: groupAct, Title: "Act on a release:"},
		&cobra.Group{ID: groupHistory, Title: "Read the events:"},
	)
	root.AddCommand(append(actionCommands(k), runCommand(events))...)
	root.AddCommand(
		statusCommand(k), logsCommand(events), planCommand(k), waitCommand(events), doctorCommand(events), unusedCommand(k),
		eventsCommand(events), historyCommand(events), replayCommand(events), forwardCommand(events), uiCommand(events),
	)
	return root
}
