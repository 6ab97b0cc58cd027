package helm

import (
	"regexp"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// It runs each sh block. A text block after one has lines that it must print, in which … stands for anything.
func TestTheTutorial(t *testing.T) {
	world.ChartSpace(t)
	h.Check(t, world.PrepareForChart(t.Context()))
	t.Chdir(lab.Repo())
	blocks := append(h.Blocks(t, "docs/tutorial.md"), h.Block{})
	variables := regexp.MustCompile(`export .*lab\.local.*\n`).FindString(blocks[0].Text)
	for i, block := range blocks {
		if block.Language != "sh" {
			continue
		}
		var want string
		if blocks[i+1].Language == "text" {
			want = blocks[i+1].Text
		}
		out, err := lab.Run(t.Context(), "", "sh", "-ec", variables+block.Text)
		if (err != nil) != strings.Contains(want, "Error: ") {
			t.Fatalf("%s\ngave %v:\n%s", block.Text, err, out)
		}
		for line := range strings.Lines(want) {
			pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(line)), "…", ".*")
			if !regexp.MustCompile("(?m)^" + pattern + "$").MatchString(out) {
				t.Fatalf("%s\nprinted no line like %q:\n%s", block.Text, line, out)
			}
		}
	}
}
