// Argocd is the two programs of Argo CD that sync and judge an application. Its first argument chooses one.
package main

import (
	"os"

	controller "github.com/argoproj/argo-cd/v3/cmd/argocd-application-controller/commands"
	repo "github.com/argoproj/argo-cd/v3/cmd/argocd-repo-server/commands"
	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{Use: "argocd"}
	root.AddCommand(controller.NewCommand(), repo.NewCommand())
	if root.Execute() != nil {
		os.Exit(1)
	}
}
