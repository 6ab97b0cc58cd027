//go:build multicall

// Command multicall is all three of Bookend's programs in one file. The name that it is called by chooses one.
// They share most of their code, so this halves the image. The build tag keeps `go install` from installing it.
package main

import (
	"os"
	"path/filepath"

	"github.com/bookend-dev/bookend/services/internal/cli"
	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/runner"
	"github.com/bookend-dev/bookend/services/internal/watcher"
)

func main() {
	switch filepath.Base(os.Args[0]) {
	case "bookend-watcher":
		os.Exit(command.Run(watcher.Command(), command.ServiceEnv))
	case "bookend-runner":
		os.Exit(command.Run(runner.Command(), command.ServiceEnv))
	default:
		os.Exit(command.Run(cli.Command(), command.CLIEnv))
	}
}
