package peers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// seesWebhooks is the setting of docs/deploy-tools.md, with which a pin is no drift.
const seesWebhooks = "ServerSideDiff=true,IncludeMutationWebhook=true"

// argoCD is an Application that syncs and heals by itself, with a Git repository of its own.
type argoCD struct {
	*h.Space
	repository, compareOptions string
}

// application is the part of an Application that the tests read.
type application struct {
	Metadata struct{ Annotations map[string]string }
	Status   struct {
		Sync           struct{ Status, Revision string }
		Health         health
		Resources      []struct{ Health health }
		OperationState struct {
			Phase, Message string
			SyncResult     struct{ Revision string }
		}
		Conditions []struct{ Message string }
	}
}

type health struct{ Status, Message string }

const refresh = "argocd.argoproj.io/refresh"

func newArgoCD(s *h.Space, compareOptions string) argoCD {
	a := argoCD{s, s.T.TempDir(), compareOptions}
	_, err := a.git("init", "--initial-branch=main")
	h.Check(s.T, err)
	s.T.Cleanup(func() {
		_, err := a.kubectl("", "delete", "application/"+s.Name, "--ignore-not-found")
		h.Check(s.T, err)
	})
	return a
}

func (a argoCD) git(args ...string) (string, error) {
	git := []string{"git", "-C", a.repository, "-c", "user.name=test", "-c", "user.email=test@example.com"}
	out, err := lab.Run(a.T.Context(), "", append(git, args...)...)
	return strings.TrimSpace(out), err
}

func (a argoCD) kubectl(stdin string, args ...string) (string, error) {
	return a.TryKubectl(stdin, append(args, "-n", lab.ArgoCDNamespace)...)
}

// push commits the manifest, has Argo CD look at once, and returns the commit.
func (a argoCD) push(w h.Workload) (string, error) {
	writeErr := os.WriteFile(a.repository+"/web.yaml", []byte(w.YAML()), 0o600)
	_, addErr := a.git("add", ".")
	_, commitErr := a.git("commit", "--allow-empty", "-m", "Deploy")
	commit, err := a.git("rev-parse", "HEAD")
	if err = errors.Join(writeErr, addErr, commitErr, err); err != nil {
		return "", err
	}
	_, err = a.kubectl(fmt.Sprintf(`apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %s, annotations: {%s: hard, argocd.argoproj.io/compare-options: %q}}
spec:
  project: default
  source: {repoURL: "file://%s", path: ., targetRevision: main}
  destination: {server: "https://kubernetes.default.svc", namespace: %[1]s}
  syncPolicy: {automated: {selfHeal: true}}
`, a.Name, refresh, a.compareOptions, a.repository), "apply", "--server-side", "--force-conflicts", "-f", "-")
	return commit, err
}

// await returns the Application once it passes the check, or as it was when the time was up.
func (a argoCD) await(timeout time.Duration, check func(*application) bool) (*application, error) {
	var app *application
	err := lab.AwaitEvery(a.T.Context(), "Argo CD", time.Second, timeout, func(context.Context) error {
		out, err := a.kubectl("", "get", "application/"+a.Name, "-o", "json")
		app = &application{}
		if err = errors.Join(err, json.Unmarshal([]byte(out), app)); err == nil && !check(app) {
			err = fmt.Errorf("it has %+v", app.Status)
		}
		return err
	})
	return app, err
}

// sync returns once the manifest is applied, and the Application is Synced or Bookend has rolled it back.
func (a argoCD) sync(w h.Workload) error {
	commit, err := a.push(w)
	if err == nil {
		_, err = a.await(lab.Patience, func(app *application) bool {
			s := app.Status
			if s.Sync.Revision != commit || app.Metadata.Annotations[refresh] != "" {
				return false
			}
			applied := s.OperationState.Phase == "Succeeded" && s.OperationState.SyncResult.Revision == commit
			rolledBack, _ := a.TryKubectl("", "get", w.Target(), "--ignore-not-found", "-o", "jsonpath={"+h.RolledBackPath+"}")
			return s.Sync.Status == "Synced" || applied && rolledBack != ""
		})
	}
	return err
}

func (a argoCD) deploy(w h.Workload, timeout time.Duration) verdict {
	if err := a.sync(w); err != nil {
		return verdict(err.Error())
	}
	// The health that it has when the time is up is a verdict too.
	app, _ := a.await(timeout, func(app *application) bool { return app.Status.Health.Status != "Progressing" })
	switch status := app.Status.Health.Status; {
	case status == "Healthy":
		return done
	case status == "Progressing":
		return waits
	case status != "Degraded":
		return verdict(status)
	case strings.Contains(app.Status.Resources[0].Health.Message, "Bookend: "):
		return failsWithReason
	}
	return fails
}
