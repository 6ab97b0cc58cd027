package scenario

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(lab.Repo(pattern))
	h.Check(t, errors.Join(err, h.Differ("nothing matches "+pattern, len(paths) == 0, false)))
	return paths
}

func pages(t *testing.T) []string { return append(glob(t, "docs/*.md"), lab.Repo("README.md")) }

var (
	link    = regexp.MustCompile(`]\(([^)#\s]*)#?([^)\s]*)\)`)
	heading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	// An anchor is its heading in lower case, with dashes for spaces, and without these.
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func prose(t *testing.T, page string) string { return h.Fenced.ReplaceAllString(h.Read(t, page), "") }

// A link to another site fails too, because no test could check it.
func TestEveryLinkInTheDocsLeadsSomewhere(t *testing.T) {
	t.Parallel()
	for _, page := range pages(t) {
		for _, to := range link.FindAllStringSubmatch(prose(t, page), -1) {
			target := page
			if to[1] != "" {
				target = filepath.Join(filepath.Dir(page), to[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if to[2] != "" &&
				!slices.ContainsFunc(heading.FindAllStringSubmatch(prose(t, target), -1), func(m []string) bool {
					return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(m[1]), ""), " ", "-") == to[2]
				}) {
				t.Errorf("%s: %s has no heading for #%s", page, target, to[2])
			}
		}
		h.Contains(t, h.Read(t, lab.Repo("README.md"))+"README.md", filepath.Base(page))
	}
}

func TestEveryYAMLExampleInTheDocsIsAccepted(t *testing.T) {
	h.Need(t, "helm")
	s := parallel(t)
	for _, page := range pages(t) {
		for _, block := range h.Blocks(t, page) {
			if block.Language != "yaml" {
				continue
			}
			for example := range strings.SplitSeq(block.Text, "---\n") {
				if err := tryExample(s, example); err != nil {
					t.Errorf("%s:\n%s%v", page, example, err)
				}
			}
		}
	}
}

// tryExample has the API server judge an object, or a part of one within a whole. The chart judges its own values.
func tryExample(s *h.Space, example string) (err error) {
	const task = "{apiVersion: bookend.dev/v1alpha1, kind: ClusterTask, metadata: {name: example}}"
	var whole string
	switch first := regexp.MustCompile(`(?m)^\w+`).FindString(example); {
	case strings.HasPrefix(example, "# values.yaml"):
		_, err = lab.Run(s.T.Context(), example, "helm", "template", lab.Chart(), "--values=-")
		return err
	case first == "apiVersion":
		whole = regexp.MustCompile(`, namespace: \w+`).ReplaceAllString(example, "")
	case first == "metadata" && strings.Contains(example, "canary:"):
		whole, err = within(s, h.Workload{Kind: "Rollout"}.YAML(), example)
	case first == "metadata":
		whole, err = within(s, h.Workload{}.YAML(), example)
	case first == "spec":
		whole, err = within(s, strings.Replace(task, "}}", "}, spec: {exec: {command: [x]}}}", 1), example)
	default:
		whole, err = within(s, task, "spec:\n  "+strings.ReplaceAll(example, "\n", "\n  "))
	}
	if err != nil {
		return err
	}
	out, err := s.TryKubectl(whole, "create", "--dry-run=server", "--validate=strict", "-f", "-")
	// An example may name a task that another one defines, but must not have a key that means nothing.
	if err == nil && strings.Contains(out, "Warning: ") && strings.Contains(out, "bookend.dev/") {
		return fmt.Errorf("admission warns: %s", out)
	}
	return err
}

func within(s *h.Space, whole, part string) (string, error) {
	return s.TryKubectl("---\n"+whole, "patch", "--local", "--type=merge", "-f", "-", "-o", "json", "-p", part)
}

func TestTheGuideForAStuckReleaseHasEveryReason(t *testing.T) {
	t.Parallel()
	guide, found := h.Read(t, lab.Repo("docs", "stuck.md")), 0
	reasons := regexp.MustCompile(
		`(?:\t(?:Wait|Reason|End)\w+ += |wait\{|Blocker\{\s*Reason: |w\.reason, w\.limit = )"(\w+)"`)
	for _, source := range slices.Concat(
		glob(t, "services/internal/release/decide/*.go"), glob(t, "services/internal/release/app/*.go"),
		glob(t, "services/internal/release/blocker.go"),
	) {
		for _, reason := range reasons.FindAllStringSubmatch(h.Read(t, source), -1) {
			// ConditionFalse is the reason of a task, never that of a release.
			if !strings.HasSuffix(source, "_test.go") && reason[1] != "ConditionFalse" {
				found++
				h.Equal(t, "the guide has "+reason[1], strings.Contains(guide, "`"+reason[1]+"`"), true)
			}
		}
	}
	h.Equal(t, "the reasons were found", found > 25, true)
}
