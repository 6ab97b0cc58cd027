package history

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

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
	h.Need(s.T, "chromium")
	server := s.Background(append([]string{"bookend", "ui", "--port=0", "-n", s.Name}, args...)...)
	s.AwaitOutput(server, "Open http", "\n")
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
	b.click(b.row(w, number))
	b.awaitText("h1", w.Target(), fmt.Sprint("#", number))
}

// row returns the selector of a release in the list.
func (b browser) row(w h.Workload, number int) string {
	b.T.Helper()
	return fmt.Sprintf(`a[href="#%s"]`, b.Releases(w)[number-1].UID)
}

func (b browser) awaitTrue(expression string) {
	b.T.Helper()
	b.Await(expression, func() error { return h.Differ("it", b.evaluate("Boolean("+expression+")"), "true") })
}

func (b browser) click(selector string) {
	b.T.Helper()
	b.awaitTrue(fmt.Sprintf(`(e => (e?.click(), e))(document.querySelector(%q))`, selector))
}

// act presses one of a release's buttons and confirms, with the keyboard alone.
func (b browser) act(button, reason string) {
	b.T.Helper()
	b.awaitTrue(fmt.Sprintf(`document.querySelector("main button.%s")`, button))
	b.do(chromedp.SendKeys("main button."+button, "\r"), chromedp.KeyEvent(reason+"\r"))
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
