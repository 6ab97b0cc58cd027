// Command bookend shows and steers releases, and reads their events.
package main

import (
	"os"

	"github.com/bookend-dev/bookend/services/internal/cli"
	"github.com/bookend-dev/bookend/services/internal/command"
)

// The prefix is not the services', because a task that calls this program is given BOOKEND_CONTEXT and the like.
func main() { os.Exit(command.Run(cli.Command(), "BOOKEND_CLI_")) }
