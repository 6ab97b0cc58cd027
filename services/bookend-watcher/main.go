// Command bookend-watcher publishes the lifecycle of workloads and holds their new pods back.
package main

import (
	"os"

	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/watcher"
)

func main() { os.Exit(command.Run(watcher.Command(), command.ServiceEnv)) }
