//go:build !linux

package program

import "os/exec"

func run(cmd *exec.Cmd) error { return cmd.Run() }
