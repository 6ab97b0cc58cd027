package history

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

var screenshots = flag.String("screenshots", "", "folder to save the page's screenshots in")

type browser struct {
	*h.Space
	ctx context.Context //nolint:containedctx // chromedp keeps the tab in it.
}

func openPage(s *h.Space, args ...string) (browser, string) {
	s.T.Helper()
	server := s.Background(append([]string{"bookend", "ui", "--port=0", "-n", s.Name}, args...)...)
	s.AwaitOutput(server, "/\n")
	address := strings.Fields(server.Output())[1]
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]), chromedp.ExecPath("chromium"),
		chromedp.WindowSize(1360, 860),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.WSURLReadTimeout(lab.Patience),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(s.T.Context()), options...)
	s.T.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	s.T.Cleanup(closeTab)
	b := browser{s, ctx}
	b.do(chromedp.EmulateViewport(1360, 860), chromedp.Navigate(address))
	return b, address
}

func (b browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.T.Helper()
	h.Check(b.T, chromedp.Do(b.ctx, actions...))
}

func (b browser) text(selector string) string {
	b.T.Helper()
	return b.evaluate(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.innerText).join("\n")`, selector))
}

func (b browser) evaluate(expression string) string {
	b.T.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	h.Check(b.T, err)
	return value
}

func (b browser) awaitText(selector string, parts ...string) {
	b.T.Helper()
	b.Await(selector, func() error { return h.Lacks(b.text(selector), parts...) })
}

func (b browser) open(w h.Workload, number int) {
	b.T.Helper()
	b.evaluate(fmt.Sprintf(`document.querySelector('a[href="#%s"]').click()`, b.Releases(w)[number-1].UID))
	b.awaitText("h1", w.Target(), fmt.Sprint("#", number))
}

// capture returns the page's background in this colour scheme.
func (b browser) capture(name, scheme string) string {
	b.T.Helper()
	_, schemeErr := chromedp.Call(b.ctx, emulation.SetEmulatedMedia,
		emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
	image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	h.Check(b.T, errors.Join(schemeErr, err))
	if *screenshots != "" {
		h.Check(b.T, os.WriteFile(filepath.Join(*screenshots, name+"-"+scheme+".png"), image, 0o600))
	}
	return b.evaluate("getComputedStyle(document.body).backgroundColor")
}

func TestThePageShowsReleasesAsTheyHappen(t *testing.T) {
	h.Need(t, "chromium")
	s := world.NamedSpace(t, "shop")
	b, address := openPage(s, s.NATSFlags...)
	b.awaitText("main", "No releases yet")

	const markup = `<img src=x onerror="document.title='run'"> column "total" already exists`
	web := failedRelease(s, markup)
	for _, task := range []string{"backup", "error-rate", "latency", "smoke", "notify"} {
		s.Task(task)
		s.Always(task, 0)
	}
	s.Always("notify", 1)
	s.Always("migrate", 0)
	orders := h.Workload{
		Kind: "StatefulSet", Name: "orders", Replicas: 3,
		Annotations: map[string]string{"pre": "backup, migrate", "post": "smoke"},
	}
	search := h.Workload{Name: "search", Annotations: map[string]string{"post": "notify:advisory"}}
	checkout := h.Workload{
		Kind: "Rollout", Name: "checkout", Replicas: 4,
		Spec: "strategy: {canary: {steps: [{setWeight: 25}, {pause: {}}, {setWeight: 50}, {pause: {}}]}}",
		Annotations: map[string]string{
			"pre": "migrate", "pause.1": "error-rate", "pause.3": "error-rate, latency", "post": "smoke", "version": "1.4.2",
		},
	}
	for _, w := range []h.Workload{orders, search, checkout} {
		s.Install(w)
	}
	s.Manual("latency")
	s.Deploy(checkout.WithTag(2))
	call := s.Call("latency")
	b.awaitText("#count", "6 of 6")
	b.open(checkout, 2)
	b.awaitText(".reason", "waiting for pause.3 task latency")
	call.Exit(0)
	b.awaitText("h1", "succeeded")
	b.awaitText(".span", "pre", "migrate", "step 0", "step 3", "weight 50%", "pause.1", "error-rate", "post", "smoke")
	h.Equal(t, "light and dark are the same", b.capture("canary", "light") == b.capture("canary", "dark"), false)

	b.open(orders, 1)
	b.awaitText(".span.attempt", "backup", "succeeded")
	b.capture("passing", "light")
	b.open(web, 2)
	b.awaitText(".reason", "pre task migrate failed: exit code 3")
	b.awaitText(".wait-row", "waiting for pre task migrate")
	b.awaitText(".output", markup)
	h.Equal(t, "images that a task's output made", b.evaluate(`document.querySelectorAll("main img").length`), "0")
	b.capture("failing", "dark")

	b.do(chromedp.SendKeys("#search", " CHECKOUT,"))
	b.awaitText("#count", "2 of 6")
	b.evaluate(`search.value = "", outcome.value = "warning", filters.dispatchEvent(new Event("input"))`)
	b.awaitText("#count", "1 of 6")
	b.awaitText("#releases", "deployment/search")

	s.App("pre: [migrate]", "promotion: [smoke]")
	s.Deploy(h.Members(1)[0])
	s.AwaitState(h.Shop, 1, "Succeeded")
	b.evaluate(`outcome.value = "", filters.dispatchEvent(new Event("input"))`)
	b.awaitText("#releases", "app/shop")
	b.open(h.Shop, 1)
	b.awaitText(".span", "migrate", "promotion", "smoke")

	for method, want := range map[string]int{
		http.MethodPost: http.StatusMethodNotAllowed, http.MethodGet: http.StatusMisdirectedRequest,
	} {
		req, err := http.NewRequestWithContext(t.Context(), method, address, nil)
		h.Check(t, err)
		if method == http.MethodGet {
			req.Host = "example.com:80"
		}
		reply, err := http.DefaultClient.Do(req)
		h.Check(t, err)
		h.Check(t, reply.Body.Close())
		h.Equal(t, "status of "+method, reply.StatusCode, want)
	}

	_, lines := export(s)
	cut, _ := openPage(s, "--file="+write(t, strings.Join(lines[:8], "")))
	cut.awaitText("#problem", "line 9: the export is cut short")
	cut.awaitText("main", "deployment/web", "release.started")
}
