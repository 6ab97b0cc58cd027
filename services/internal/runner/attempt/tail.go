package attempt

import (
	"strings"
)

// MaxTail is the most bytes of output that a result carries.
const MaxTail = 16 << 10

// Tail keeps the end of what is written to it.
type Tail struct{ kept []byte }

func (t *Tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p[max(0, len(p)-MaxTail):]...)
	t.kept = t.kept[max(0, len(t.kept)-MaxTail):]
	return len(p), nil
}

// Lines returns the last n lines.
func (t *Tail) Lines(n int32) string {
	// The replacement has one byte, so that the text is no longer than what was kept.
	lines := strings.Split(strings.TrimRight(strings.ToValidUTF8(string(t.kept), "?"), "\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-int(max(n, 0))):], "\n")
}
