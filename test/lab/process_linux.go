package lab

import "syscall"

// childAttributes keep a child from outliving the lab, however that ends, and from hearing the terminal's Ctrl-C first.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
