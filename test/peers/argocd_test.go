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
	prune                      bool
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
	}
}

type health struct{ Status, Message string }

const refresh = "argocd.argoproj.io/refresh"

func newArgoCD(s *h.Space, compareOptions string) argoCD {
	a := argoCD{Space: s, repository: s.T.TempDir(), compareOptions: compareOptions}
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
  syncPolicy: {automated: {selfHeal: true, prune: %[5]t}, retry: {limit: 5, refresh: true}}
`, a.Name, refresh, a.compareOptions, a.repository, a.prune), "apply", "--server-side", "--force-conflicts", "-f", "-")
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

// refusal returns what Argo CD shows if admission has refused this image in a sync.
func (app *application) refusal(tag int) error {
	message := app.Status.OperationState.Message
	if strings.Contains(message, "denied the request") && strings.Contains(message, lab.Busybox(tag)+") was rolled back") {
		return errors.New(message)
	}
	return nil
}

// sync returns once the Application is Synced with the manifest, or with admission's refusal.
func (a argoCD) sync(w h.Workload) error {
	commit, err := a.push(w)
	if err != nil {
		return err
	}
	app, err := a.await(lab.Patience, func(app *application) bool {
		hasLooked := app.Status.Sync.Revision == commit && app.Metadata.Annotations[refresh] == ""
		return hasLooked && (app.Status.Sync.Status == "Synced" || app.refusal(w.Tag) != nil)
	})
	return errors.Join(err, app.refusal(w.Tag))
}

func (a argoCD) deploy(w h.Workload, timeout time.Duration) verdict {
	if err := a.sync(w); err != nil {
		return judge(err)
	}
	return a.health(timeout)
}

// health returns the verdict once there is one. The health that it has when the time is up is a verdict too.
func (a argoCD) health(timeout time.Duration) verdict {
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
