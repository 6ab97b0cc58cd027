package harness

import (
	"os"
	"regexp"
	"testing"
)

// Block is a fenced block of a Markdown page.
type Block struct{ Language, Text string }

// Fenced matches a block, with its language and its text.
var Fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// Read returns a file's text.
func Read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	Check(t, err)
	return string(content)
}

// Blocks returns those of a page, in order.
func Blocks(t *testing.T, path string) (blocks []Block) {
	t.Helper()
	for _, match := range Fenced.FindAllStringSubmatch(Read(t, path), -1) {
		blocks = append(blocks, Block{Language: match[1], Text: match[2]})
	}
	return blocks
}
