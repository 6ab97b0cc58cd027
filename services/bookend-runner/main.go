// Command bookend-runner runs the tasks that the watcher requests.
package main

import (
	"os"

	"github.com/bookend-dev/bookend/services/internal/command"
	"github.com/bookend-dev/bookend/services/internal/runner"
)

func main() { os.Exit(command.Run(runner.Command(), command.ServiceEnv)) }
