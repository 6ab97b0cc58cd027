package cli

import (
	"bufio"
	"errors"
	"strings"

	"github.com/spf13/cobra"
)

var errNoAnswer = errors.New("the input ended with no answer")

// asker asks yes-or-no questions on stderr. It reads no input until the first one.
type asker struct {
	cmd     *cobra.Command
	answers chan string
}

func (a *asker) ask(question string) (yes bool, _ error) {
	if a.answers == nil {
		a.answers = make(chan string)
		go func() {
			// A read of the terminal cannot be interrupted, so Ctrl-C is heard beside it.
			defer close(a.answers)
			for lines := bufio.NewScanner(a.cmd.InOrStdin()); lines.Scan(); {
				a.answers <- strings.ToLower(strings.TrimSpace(lines.Text()))
			}
		}()
	}
	a.cmd.PrintErr(question + " [y/N] ")
	select {
	case <-a.cmd.Context().Done():
		return false, a.cmd.Context().Err()
	case answer, open := <-a.answers:
		if !open {
			return false, errNoAnswer
		}
		return answer == "y" || answer == "yes", nil
	}
}

// confirm returns nil for a yes.
func (a *asker) confirm(question string) error {
	if yes, err := a.ask(question); !yes {
		return errors.Join(errors.New("nothing was done"), err)
	}
	return nil
}
