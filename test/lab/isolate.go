package lab

import (
	"context"
	"errors"
	"os"
	"os/exec"
)

// NodeIP is the address at which pods and containers reach the isolated lab's own programs.
const NodeIP = "10.88.0.1"

// Isolated reports whether this process runs in the namespaces that Isolate made.
func Isolated() bool { return os.Getenv(envInside) != "" }

// Isolate returns a command that runs this program again in new network, mount and PID namespaces. They have no route
// out, and all that runs in them ends with it. It takes root.
func Isolate(ctx context.Context, args ...string) (*exec.Cmd, error) {
	if os.Geteuid() != 0 {
		return nil, errors.New("real pods and Docker take root")
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	// The shell stays as process 1, to reap what the container runtimes leave.
	setup := `set -e
ip link set lo up
ip link add lab0 type bridge
ip addr add ` + NodeIP + `/16 dev lab0
ip link set lab0 up promisc on
ip route add 10.96.0.0/16 dev lab0
mount -t tmpfs tmpfs /run
"$@" &
wait $!`
	cmd := exec.CommandContext(ctx, "unshare", append([]string{
		"--net", "--mount", "--pid", "--fork", "--kill-child", "--mount-proc", "sh", "-c", setup, "sh", self,
	}, args...)...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = append(os.Environ(),
		envInside+"=1"), os.Stdout, os.Stderr, childAttributes()
	return cmd, nil
}
