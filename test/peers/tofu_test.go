package peers

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

const tofuConfiguration = `
terraform {
  required_providers {
    kubernetes = { source = "hashicorp/kubernetes" }
  }
}
resource "kubernetes_deployment_v1" "web" {
  metadata {
    namespace   = %q
    name        = "web"
    annotations = { "bookend.dev/pre" = "migrate" }
  }
  spec {
    replicas = 1
    selector { match_labels = { app = "web" } }
    template {
      metadata { labels = { app = "web" } }
      spec {
        container {
          name  = "app"
          image = %q
        }
      }
    }
  }
  timeouts { update = "20s" }
}
`

// openTofu returns a function that runs it on a Deployment of this image.
func openTofu(s *h.Space, provider string) func(tag int, args ...string) (string, error) {
	dir := s.T.TempDir()
	plugin, err := exec.LookPath("terraform-provider-kubernetes")
	// With this it looks for no provider on the network.
	settings := fmt.Sprintf("provider_installation {\ndev_overrides { %q = %q }\n}", "hashicorp/kubernetes",
		filepath.Dir(plugin))
	h.Check(s.T, errors.Join(err, os.WriteFile(dir+"/tofurc", []byte(settings), 0o600)))
	return func(tag int, args ...string) (string, error) {
		configuration := provider + fmt.Sprintf(tofuConfiguration, s.Name, lab.Busybox(tag))
		h.Check(s.T, os.WriteFile(dir+"/main.tf", []byte(configuration), 0o600))
		return lab.Run(s.T.Context(), "", slices.Concat([]string{
			"env", "TF_CLI_CONFIG_FILE=" + dir + "/tofurc", "KUBE_CONFIG_PATH=" + s.Kubeconfig, "tofu", "-chdir=" + dir,
		}, args, []string{"-no-color"})...)
	}
}

func TestOpenTofuHearsOfAFailureAndGetsItsStrategyBack(t *testing.T) {
	needGitOps(t)
	h.Need(t, "tofu", "terraform-provider-kubernetes")
	blocks := h.Blocks(t, lab.Repo("docs", "deploy-tools.md"))
	guide := blocks[slices.IndexFunc(blocks, func(b h.Block) bool { return b.Language == "hcl" })].Text
	for name, provider := range map[string]string{"AsTheGuideSays": guide, "WithNoSetting": ""} {
		t.Run(name, func(t *testing.T) {
			s := parallel(t)
			tofu, w := openTofu(s, provider), h.Workload{}
			apply := func(tag int) error { _, err := tofu(tag, "apply", "-auto-approve"); return err }
			h.Check(t, apply(1))
			s.AwaitField(w, h.StatusPath, "Succeeded")
			own := s.Strategy(w) + s.Field(w, ".spec.revisionHistoryLimit")
			s.Always("migrate", 1)
			h.Contains(t, fmt.Sprint(apply(2)), "progress deadline")
			s.AwaitState(w, 2, "Failed")
			s.Always("migrate", 0)
			h.Check(t, apply(3))
			s.AwaitState(w, 3, "Succeeded")
			s.AwaitField(w, h.StatusPath, "Succeeded")
			h.Equal(t, "the strategy", s.Strategy(w)+s.Field(w, ".spec.revisionHistoryLimit"), own)
			plan, err := tofu(3, "plan", "-detailed-exitcode")
			h.Equal(t, "the plan is empty: "+plan, err == nil, provider != "")
		})
	}
}
