package attempt

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestABinaryTailKeepsToTheLimit(t *testing.T) {
	var tail Tail
	fmt.Fprint(&tail, strings.Repeat("a\xff", MaxTail))
	if got := tail.Lines(1); len(got) != MaxTail || !utf8.ValidString(got) {
		t.Errorf("it has %d bytes, and starts %.8q", len(got), got)
	}
}
