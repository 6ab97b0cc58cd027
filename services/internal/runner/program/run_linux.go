package program

import (
	"os/exec"
	"runtime"
	"syscall"
)

// run stops the program's children with it, and has the kernel kill it if the runner dies: its attempt is then
// reported as unknown and may be repeated.
func run(cmd *exec.Cmd) error {
	// The kernel watches the thread that started the program, not the process.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) //nolint:errcheck // Usually no child is left.
	return cmd.Wait()
}
