package history

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestRowsAndSelectionsStayInPlaceWhileReleasesRun(t *testing.T) {
	s := world.Space(t)
	s.Task("migrate")
	web := h.Workload{Name: strings.Repeat("long-name-", 12) + "end", Annotations: h.Pre("migrate")}
	s.Deploy(web)
	call := s.Call("migrate")
	b, _ := openPage(s, s.NATSFlags...)
	b.awaitText("h1", "held")
	b.awaitTrue(`[...document.querySelectorAll("#releases .name, h1")].every((e) => e.scrollWidth <= e.clientWidth)`)
	b.evaluate(fmt.Sprintf(`window.row = document.querySelector(%q), window.place = row.getBoundingClientRect().top,
		getSelection().selectAllChildren(document.querySelector("dd"))`, b.row(web, 1)))
	b.do(chromedp.MouseEvent("mouseMoved", 100, 200))

	s.Install(h.Workload{Name: "newer"})
	call.Exit(0)
	b.awaitText("h1", "succeeded")
	b.awaitText(b.row(web, 1), "succeeded")
	b.awaitTrue("row.isConnected && row.getBoundingClientRect().top === place")
	h.Equal(t, "the selection", b.evaluate("getSelection()"), "default / "+s.Name)
	b.awaitText("#news", "Show 1 new")
	b.do(chromedp.MouseEvent("mouseMoved", 900, 200))
	b.awaitText("#others", "deployment/newer")
}

func TestTenThousandReleasesCanBeSearchedScrolledAndLinked(t *testing.T) {
	s := world.Space(t)
	web := h.Workload{}
	s.Install(web)
	s.AwaitEvents(web, 1, subject.ReleaseSucceeded)
	one, uid := bookend(s, 0, "events", "-o=json", "--type=release.started,release.succeeded"), s.Releases(web)[0].UID
	var many strings.Builder
	for n := 1; n <= 10_000; n++ {
		renumber := strings.NewReplacer(string(uid), fmt.Sprint("uid", n), `"number":1`, fmt.Sprint(`"number":`, n))
		many.WriteString(renumber.Replace(one))
	}
	b, _ := openPage(s, "--file="+write(t, many.String()))
	b.awaitText("#count", "10000 of 10000")
	const rows = `document.querySelectorAll("#releases a").length`
	b.awaitTrue(rows + " <= 200")
	// It stays at the end as rows come, like a reader who holds the End key on a slow machine.
	b.evaluate(`window.toEnd = () => ` + rows + ` > 500 || (releases.scrollTop = releases.scrollHeight),
		new MutationObserver(toEnd).observe(releases, {childList: true, subtree: true}), toEnd()`)
	b.awaitTrue(rows + " > 500")

	b.do(chromedp.KeyEvent("/"))
	b.awaitTrue("document.activeElement === search")
	// Unlike a keyboard, chromedp types the character although the page has taken the key.
	b.do(chromedp.KeyEvent(kb.Backspace + "Deployment/web #5"))
	b.awaitText("#count", "1 of 10000")
	b.do(chromedp.Reload())
	b.awaitText("#count", "1 of 10000")
	b.awaitText("#releases a", "deployment/web #5")

	b.evaluate(`search.value = "", filters.dispatchEvent(new Event("input"))`)
	// In a large file, finding a release can take longer than the page's three seconds between refreshes.
	b.evaluate(`(quick => window.fetch = (...request) => quick(...request).then((answer) =>
		new Promise((resolve) => setTimeout(resolve, 3500, answer))))(fetch)`)
	b.do(chromedp.SendKeys("#others li:first-child a", kb.ArrowDown))
	b.awaitText("h1", "#9999")
}
