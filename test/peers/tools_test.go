package peers

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// verdict is what a tool makes of a release, in the words of docs/deploy-tools.md.
type verdict string

const (
	done            verdict = "done"
	waits           verdict = "waits"
	fails           verdict = "fails"
	failsWithReason verdict = "fails, with the reason"
	cannotRead      verdict = "cannot read it"
	refused         verdict = "is refused"
)

// brief is the timeout of a tool that is expected to go on waiting.
const brief = 3 * time.Second

// deployer deploys a manifest as a pipeline would, and waits for at most this long. It does not end the test.
type deployer func(w h.Workload, timeout time.Duration) verdict

// tool is a deploy tool, which sets itself up for one namespace.
type tool struct {
	// row is its name in the table.
	row   string
	setUp func(*h.Space) deployer
	needs func(*testing.T)
}

var tools = map[string]tool{
	"kubectl":     {"kubectl", kubectl, func(*testing.T) {}},
	"HelmThree":   {"Helm 3", func(s *h.Space) deployer { return newHelm(s, "helm3").deploy }, needHelm},
	"HelmFour":    {"Helm 4", func(s *h.Space) deployer { return newHelm(s, "helm").deploy }, needHelm},
	"FluxLibrary": {"Flux", func(s *h.Space) deployer { return newFluxLibrary(s).deploy }, func(*testing.T) {}},
	"Flux":        {"Flux", func(s *h.Space) deployer { return newFlux(s).deploy }, needGitOps},
	"ArgoCD":      {"Argo CD", func(s *h.Space) deployer { return newArgoCD(s, seesWebhooks).deploy }, needGitOps},
}

func needHelm(t *testing.T) { h.Need(t, "helm", "helm3") }

// inBackground starts a deployment, and returns the function that waits for its verdict.
func inBackground(deploy deployer, w h.Workload, timeout time.Duration) func() verdict {
	result := make(chan verdict, 1)
	go func() { result <- deploy(w, timeout) }()
	return func() verdict { return <-result }
}

// judge reads how a tool ended. What it cannot read becomes the verdict, and so shows in the test's failure.
func judge(err error) verdict {
	if err == nil {
		return done
	}
	says := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(err.Error(), part) })
	}
	switch {
	case says("denied the request") && says("was rolled back"):
		return refused
	case says("timed out", "timeout waiting", "context deadline exceeded", "would exceed context deadline"):
		return waits
	case says("Bookend: ") && says("task migrate failed", "task smoke failed"):
		return failsWithReason
	case says("exceeded its progress deadline", "failed early"):
		return fails
	}
	return verdict(err.Error())
}

func kubectl(s *h.Space) deployer {
	return func(w h.Workload, timeout time.Duration) verdict {
		_, err := s.TryKubectl(w.YAML(), "apply", "--validate=false", "-f", "-")
		if err == nil {
			_, err = s.TryKubectl("", "rollout", "status", w.Target(), fmt.Sprint("--timeout=", timeout))
		}
		return judge(err)
	}
}

// helm is one Helm release.
type helm struct {
	*h.Space
	program, chart string
}

func newHelm(s *h.Space, program string) helm {
	chart := s.T.TempDir()
	h.Check(s.T, errors.Join(os.Mkdir(chart+"/templates", 0o700),
		os.WriteFile(chart+"/Chart.yaml", []byte("{apiVersion: v2, name: web, version: 1.0.0}"), 0o600)))
	return helm{s, program, chart}
}

func (r helm) run(args ...string) error {
	_, err := lab.Run(r.T.Context(), "", slices.Concat([]string{r.program}, args, []string{"-n", r.Name})...)
	return err
}

func (r helm) upgrade(manifest string, flags ...string) error {
	// Nothing in it is a template action.
	if err := os.WriteFile(r.chart+"/templates/web.yaml", []byte(manifest), 0o600); err != nil {
		return err
	}
	return r.run(append([]string{"upgrade", "--install", "web", r.chart, "--disable-openapi-validation"}, flags...)...)
}

func (r helm) deploy(w h.Workload, timeout time.Duration) verdict {
	return judge(r.upgrade(w.YAML(), "--wait", fmt.Sprint("--timeout=", timeout)))
}
