package history

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

func TestThePageActsOnTheReleaseOnTheScreenWithTheUsersRights(t *testing.T) {
	s := world.Space(t)
	s.Apply(h.TaskManifest("review", "approval: {}"))
	web := h.Workload{Annotations: h.Pre("review")}
	s.Deploy(web.WithTag(4))
	s.AwaitState(web, 1, "Held", "approval")
	s.Install(h.Workload{Name: "newer"})
	ana := s.User("ana",
		"{apiGroups: [bookend.dev], resources: [releases], verbs: [get, list, watch, patch, approve, reject, retry]}")
	b, _ := openPage(s, append([]string{ana}, s.NATSFlags...)...)
	b.awaitText("h1", "deployment/web", "needs approval")

	b.click("main button.approve")
	b.awaitText("dialog", "Approve review: deployment/web #1", lab.Busybox(4))
	b.capture("approve", "light")
	s.Deploy(web.WithTag(5))
	s.AwaitState(web, 2, "Held", "approval")
	b.awaitText("h1", "#1", "superseded")
	b.do(chromedp.KeyEvent("\r"))
	b.awaitText("#confirm-error", "deployment/web #1 is no longer the workload's current release")
	h.Equal(t, "actions on the next release", len(s.Releases(web)[1].Spec.Actions), 0)
	s.AwaitHeld(web, 5)

	b.click("#cancel")
	b.open(web, 2)
	b.act("reject", "not today")
	s.AwaitState(web, 2, "Failed", "rejected by ana: not today")
	b.awaitText("h1", "failed")
	b.act("skip", "")
	b.awaitText("#confirm-error", `ana lacks the RBAC verb "skip"`)
	b.click("#cancel")
	b.act("retry", "")
	b.act("approve", "CHG-7")
	s.AwaitState(web, 2, "Succeeded")
	b.awaitText(".action-row", "rejected by ana: not today", "retried by ana", "approved by ana: CHG-7")
}

func TestOnlyThePageItselfReadsAndActs(t *testing.T) {
	s := world.Space(t)
	const markup = `<img src=x onerror="document.title='run'">`
	web := failedRelease(s, markup)
	b, link := openPage(s, s.NATSFlags...)
	b.awaitText(".output", markup)
	h.Equal(t, "images that a task's output made", b.evaluate(`document.querySelectorAll("main img").length`), "0")
	b.awaitText("main button", "Retry", "Skip")
	address, key, _ := strings.Cut(link, "?key=")
	release := address + "api/releases/" + string(s.Releases(web)[1].UID)
	for _, c := range []struct {
		method, path, key, header, value string
		want                             int
	}{
		{"POST", "/actions", "", "Accept", "*/*", http.StatusForbidden},
		{"GET", "", "", "Accept", "*/*", http.StatusForbidden},
		{"GET", "/logs/x", "wrong", "Accept", "*/*", http.StatusForbidden},
		{"POST", "/actions", key, "Origin", "http://example.com", http.StatusForbidden},
		{"GET", "", key, "Sec-Fetch-Site", "cross-site", http.StatusForbidden},
		{"GET", "", key, "Sec-Fetch-Site", "same-site", http.StatusForbidden},
		{"GET", "", key, "Host", "example.com:80", http.StatusMisdirectedRequest},
	} {
		req, err := http.NewRequestWithContext(t.Context(), c.method, release+c.path, strings.NewReader(`{"type": "skip"}`))
		h.Check(t, err)
		req.Header.Set("Bookend-Key", c.key)
		req.Header.Set(c.header, c.value)
		req.Host = req.Header.Get("Host")
		reply, err := http.DefaultClient.Do(req)
		h.Check(t, err)
		h.Check(t, reply.Body.Close())
		h.Equal(t, fmt.Sprint(c), reply.StatusCode, c.want)
	}
	h.Equal(t, "actions", len(s.Releases(web)[1].Spec.Actions), 0)
	b.act("skip", "")
	b.awaitText("main .actions", "Accepted: skip by admin")

	b.evaluate("localStorage.clear()")
	b.do(chromedp.Reload())
	b.awaitText("#problem", "link")
	h.Equal(t, "releases without the key", b.text("#releases a"), "")
	clusterless, _ := openPage(s, append([]string{"--kubeconfig=/dev/null"}, s.NATSFlags...)...)
	clusterless.awaitText("main", "Read-only: find the cluster")
}
