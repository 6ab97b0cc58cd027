// Package program is the `exec` executor.
package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/runner/attempt"
)

// killAfter is how long a program has between SIGTERM and SIGKILL.
const killAfter = 5 * time.Second

// Executor runs programs from one folder, without a shell.
type Executor struct{ dir string }

// New returns an executor for the programs in dir.
func New(dir string) (Executor, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		_, err = os.ReadDir(dir)
	}
	if err != nil {
		return Executor{}, fmt.Errorf("--exec-dir: %w", err)
	}
	return Executor{dir: dir}, nil
}

// Execute implements attempt.Executor.
func (e Executor) Execute(ctx context.Context, a *attempt.Attempt) *pb.Result {
	name := a.GetRequest().GetProgram()
	if !filepath.IsLocal(name) || filepath.Base(name) != name {
		return attempt.Failure("NotAllowed", fmt.Sprintf("%q is not the name of a file in the runner's --exec-dir", name))
	}
	//nolint:gosec // That is this executor's job.
	cmd := exec.CommandContext(ctx, filepath.Join(e.dir, name), a.GetRequest().GetArgs()...)
	// The runner's own environment holds its NATS password.
	cmd.Env = []string{"PATH=" + os.Getenv("PATH")}
	for _, v := range a.Variables() {
		cmd.Env = append(cmd.Env, v.Name+"="+v.Value)
	}
	cmd.WaitDelay = killAfter
	var output attempt.Tail
	if a.GetRequest().GetLogTail() > 0 {
		cmd.Stdout, cmd.Stderr = &output, &output
	}
	err := run(cmd)

	var result *pb.Result
	switch state := cmd.ProcessState; {
	case ctx.Err() != nil && err != nil:
		result = a.Interrupted(context.Cause(ctx))
	case errors.Is(err, os.ErrNotExist):
		result = attempt.Failure("NoSuchProgram",
			fmt.Sprintf("the runner's --exec-dir has no program named %s, or its interpreter is missing", name))
	case state == nil:
		result = attempt.Failure("CannotStart", err.Error())
	case !state.Exited():
		result = attempt.Failure("Killed", state.String())
	default:
		result = attempt.Exited(int32(state.ExitCode())) //nolint:gosec // An exit code fits.
	}
	result.LogTail = output.Lines(a.GetRequest().GetLogTail())
	return result
}
