package history

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	h "github.com/bookend-dev/bookend/test/harness"
)

func TestThePageShowsReleasesAsTheyHappen(t *testing.T) {
	s := world.NamedSpace(t, "shop")
	b, _ := openPage(s, s.NATSFlags...)
	b.awaitText("main", "No releases yet")

	const output = "applying 0042_add_total\nERROR: column \"total\" already exists"
	web := failedRelease(s, output)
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
	b.awaitText(".output", output)
	b.awaitText(".log", "bookend logs deployment/web -n shop --release 2 --task migrate")
	b.awaitText("dl", "admin", "spec.containers[app].image")
	b.awaitText("#needy", "deployment/web #2")
	b.capture("failing", "dark")
	b.capture("failing", "light")
	b.do(chromedp.EmulateViewport(380, 1500))
	b.capture("narrow", "light")
	b.awaitTrue("document.documentElement.scrollWidth <= innerWidth")
	b.do(chromedp.EmulateViewport(1360, 860))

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

	_, lines := export(s)
	cut, _ := openPage(s, "--file="+write(t, strings.Join(lines[:8], "")))
	cut.awaitText("#problem", "line 9: the export is cut short")
	cut.awaitText("main", "deployment/web", "release.started", "Read-only: it shows a file")
}
