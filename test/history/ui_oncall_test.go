package history

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// confirmRefused confirms the open dialog, which must then say this.
func (b browser) confirmRefused(why string) {
	b.T.Helper()
	b.click("#do")
	b.awaitText("#confirm-error", why)
	b.click("#cancel")
}

func (b browser) captureBoth(name string) {
	b.T.Helper()
	b.capture(name, "dark")
	b.capture(name, "light")
}

func TestThePageDoesOnlyWhatItsDialogShowed(t *testing.T) {
	s := world.Space(t)
	s.Task("backup")
	s.Task("migrate", "after: [review]")
	s.Apply(h.TaskManifest("review", "approval: {}", "after: [backup]"))
	web := h.Workload{Annotations: h.Pre("backup, review, migrate")}
	s.Always("backup", 1)
	s.Deploy(web)
	b, _ := openPage(s, s.NATSFlags...)
	b.act("retry", "once more")
	b.awaitText("main .actions", "Accepted: retry by admin")
	s.AwaitEvents(web, 1, subject.ReleaseRetried, subject.ReleaseFailed)
	b.awaitText(".span.attempt", "attempt 2")
	b.awaitText("h1", "failed")
	h.Equal(t, "the answer says how it stood", strings.Contains(b.text("main .actions"), "Held"), false)
	b.click("main button.skip")
	b.awaitText("dialog", "This passes over pre task backup, which failed")
	h.Equal(t, "the dialog lists more", strings.Count(b.text("dialog"), "passes over"), 1)
	b.captureBoth("skip")
	s.Bookend(0, "skip", web.Target())
	b.confirmRefused("the release is not at pre/backup")
	s.AwaitState(web, 1, "Held", "approval")

	canary := h.Workload{
		Kind: "Rollout", Name: "canary", Annotations: map[string]string{"pause.1": "review", "pause.3": "review"},
		Spec: "strategy: {canary: {steps: [{setWeight: 25}, {pause: {}}, {setWeight: 50}, {pause: {}}, {pause: {}}]}}",
	}
	s.Install(canary)
	s.Deploy(canary.WithTag(2))
	s.AwaitState(canary, 2, "Deploying", "pause.1")
	b.open(canary, 2)
	b.click("main button.approve")
	s.Bookend(0, "approve", canary.Target())
	s.AwaitState(canary, 2, "Deploying", "pause.3")
	b.confirmRefused("the release is not at pause.1/review")
	b.awaitText(".reason", "pause.3")
	b.act("approve", "")
	b.awaitText("#needy", "rollout/canary #2", "paused")

	s.App("pre: [review]")
	members := h.Members(1)[:2]
	members[1].Tag = 2
	s.DeployAll(members)
	s.Await("both members", func() error {
		return h.Lacks(s.Bookend(0, "status", "--awaiting"), "app/shop", lab.Busybox(1)+","+lab.Busybox(2))
	})
	b.open(h.Shop, len(s.Releases(h.Shop)))
	b.click("main button.approve")
	b.awaitText("#confirm-image", lab.Busybox(1), lab.Busybox(2))
	b.captureBoth("approve-app")
	s.Deploy(members[1].WithTag(3))
	s.Await("the new image", func() error { return h.Lacks(s.Bookend(0, "status", "--awaiting"), lab.Busybox(3)) })
	b.confirmRefused("current release")
	s.AwaitState(members[1], 2, "Held", "approval")
}

func TestThePageWorksInManyTabsAndWithNoNATS(t *testing.T) {
	s := world.Space(t)
	s.Apply(h.TaskManifest("review", "approval: {}"))
	api, longer := h.Workload{Name: "api", Annotations: map[string]string{"version": "1.4.1"}}, h.Workload{Name: "api-v2"}
	s.Install(api)
	s.Install(longer)
	api.Tag, api.Annotations = 2, h.Pre("review")
	s.Deploy(api)
	s.AwaitEvents(api, 2, subject.TaskAwaiting)
	b, address := openPage(s, append([]string{"--since=" + time.Now().Format(time.RFC3339Nano)}, s.NATSFlags...)...)
	// A browser has six connections for one server.
	for range 6 {
		ctx, closeTab := chromedp.NewContext(b.ctx)
		t.Cleanup(closeTab)
		b = browser{s, ctx}
		b.do(chromedp.EmulateViewport(1360, 860), chromedp.Navigate(address))
		b.awaitText("#needy", "deployment/api #2")
	}
	b.click("#deployed-link")
	b.awaitText(".deployed", "deployment/api-v2", lab.Busybox(1), "1.4.1", "admin", lab.Busybox(2), "needs approval")
	b.captureBoth("deployed")
	search := func(words string) {
		b.evaluate(fmt.Sprintf(`search.value = %q, filters.dispatchEvent(new Event("input"))`, words))
	}
	search("deployment/api")
	b.awaitTrue(`document.querySelectorAll(".deployed tbody tr").length === 1`)
	b.open(api, 2)
	search("nothing like it")
	b.evaluate("history.back()")
	b.awaitTrue(`search.value === "deployment/api"`)

	b.open(api, 2)
	b.click("main button.approve")
	b.click("#cancel")
	h.Kill(t, world.NATS)
	b.awaitText("#source", "disconnected")
	b.act("reject", "CHG-9 is not signed")
	b.awaitText("main .actions", "Accepted: reject by admin")
	b.awaitText("h1", "failed")
	h.Equal(t, "actions", len(s.Releases(api)[1].Spec.Actions), 1)
	h.Up(t, world.NATS)
	search("chg-9")
	b.awaitText("#count", "1 of")
}

func TestADeveloperGetsThePageFromTheReleases(t *testing.T) {
	s := world.Space(t)
	s.BindRoles()
	s.Task("migrate", "after: [database]")
	s.Apply(h.TaskManifest("database", "wait: {for: [{kind: Deployment, name: db}]}"))
	web := h.Workload{Annotations: h.Pre("database, migrate")}
	s.Deploy(web)
	s.AwaitState(web, 1, "Held", "task database: deployment/db does not exist")
	s.Let("3s")
	s.Install(h.Workload{Name: "db"})
	s.Call("migrate").Exit(3)
	s.AwaitEvents(web, 1, subject.ReleaseFailed)
	for _, flags := range [][]string{s.NATSFlags, {s.Member("dev", "developers")}} {
		b, _ := openPage(s, flags...)
		b.open(web, 1)
		b.awaitText(".reason", "pre task migrate failed: exit code 3")
		b.awaitTrue(`[...document.querySelectorAll(".span.attempt")].some((e) => e.innerText.includes("database") &&
			[...e.querySelectorAll(".bar")].some((bar) => parseFloat(bar.style.width) > 10))`)
		if flags[0] != s.NATSFlags[0] {
			b.awaitText("main", "You may not read NATS")
			b.captureBoth("developer")
			b.act("retry", "")
		}
	}
	s.Call("migrate")
}

// No container runs on kwok, so the test answers in the kubelet's place.
func TestThePageShowsTheEndOfALongLog(t *testing.T) {
	s := world.Space(t)
	s.JobTask("migrate")
	s.Install(h.Workload{Annotations: h.Pre("migrate")})
	kubeconfig := world.Intercept(t, func(w http.ResponseWriter, r *http.Request, apiServer http.Handler) {
		if !strings.HasSuffix(r.URL.Path, "/log") {
			apiServer.ServeHTTP(w, r)
			return
		}
		fmt.Fprint(w, "the start\n", strings.Repeat(strings.Repeat("x", 999)+"\n", 1500), "ERROR: the end\n")
	})
	b, _ := openPage(s, append([]string{"--kubeconfig=" + kubeconfig}, s.NATSFlags...)...)
	b.click(".log summary")
	b.awaitText(".log", "This is only the end", "ERROR: the end")
	h.Equal(t, "it shows the start", strings.Contains(b.text(".output"), "the start"), false)
}
