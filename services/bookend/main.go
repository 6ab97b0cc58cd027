// Command bookend shows and steers releases, and reads their events.
package main

import (
	"os"

	"github.com/bookend-dev/bookend/services/internal/cli"
	"github.com/bookend-dev/bookend/services/internal/command"
)

func main() { os.Exit(command.Run(cli.Command(), command.CLIEnv)) }
