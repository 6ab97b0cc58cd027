package text

import (
	"strings"
	"testing"
)

func TestTextIsBoundedAndDisarmed(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Head("naïve", 3), "na"},
		{Head("naïve", 4), "naï"},
		{Head("a\xffb", 10), "ab"},
		{Message(strings.Repeat("é", MaxMessage)), strings.Repeat("é", MaxMessage/2)},
		{Output("\x1b[1;31mred\x1b[0m \x1b[2J\r\n"), "red \ufffd[2J"},
		{Line("one\r\ntwo\tthree"), "one  two three"},
		{Line("\x1b[2Jgone\u202e"), "\ufffd[2Jgone\ufffd"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
