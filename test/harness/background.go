package harness

import (
	"path/filepath"

	"github.com/bookend-dev/bookend/test/lab"
)

// Background runs a program until the end of the test.
func (s *Space) Background(args ...string) *lab.Process {
	s.T.Helper()
	p := &lab.Process{Args: args, Log: filepath.Join(s.T.TempDir(), "output")}
	Check(s.T, p.Start())
	s.T.Cleanup(p.Kill)
	return p
}

// AwaitOutput returns once the program has printed each part.
func (s *Space) AwaitOutput(p *lab.Process, parts ...string) {
	s.T.Helper()
	s.Await("the output", func() error { return Lacks(p.Output(), parts...) })
}

// AwaitExit returns the program's exit code.
func (s *Space) AwaitExit(p *lab.Process) int {
	s.T.Helper()
	s.Await("the program to end", func() error { return Differ("running", p.Running(), false) })
	return p.ExitCode()
}
