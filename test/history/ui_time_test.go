package history

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	h "github.com/bookend-dev/bookend/test/harness"
)

func TestTheWaterfallOfACanaryThatIsRetriedAndOfOneThatIsCutOff(t *testing.T) {
	s := world.Space(t)
	s.Task("judge")
	canary := h.Workload{
		Kind: "Rollout", Replicas: 2, Annotations: map[string]string{"pause.1": "judge"},
		Spec: "strategy: {canary: {steps: [{setWeight: 50}, {pause: {}}]}}",
	}
	s.Install(canary)
	s.Deploy(canary.WithTag(2))
	s.Call("judge").Exit(1)
	s.AwaitEvents(canary, 2, subject.RolloutAborted)
	s.Bookend(0, "retry", canary.Target())
	s.Call("judge").Exit(0)
	s.AwaitEvents(canary, 2, subject.ReleaseSucceeded)
	b, _ := openPage(s, s.NATSFlags...)
	b.open(canary, 2)
	b.awaitText(".span", "deploy (try 2)")
	b.capture("retried", "light")
	rows := func() string { return strings.Join(strings.Fields(b.text(".span")), " ") }
	h.Contains(t, rows(), "deploy failed", "step 1 weight 50% failed", "deploy (try 2) succeeded")
	replayed := bookend(s, 0, "replay", canary.Target())
	for _, step := range regexp.MustCompile(`(step \d) weight 50% \w+ (\S+)`).FindAllStringSubmatch(rows(), -1) {
		h.Contains(t, replayed, step[1]+" ("+step[2]+")")
	}

	bars := func() string { return b.evaluate(`[...document.querySelectorAll(".bar")].map((e) => e.style.cssText)`) }
	before, since := bars(), time.Now()
	s.Kubectl("scale", canary.Target(), "--replicas=3")
	b.awaitText(".event", "workload.scaled")
	h.Equal(t, "the bars after a scaling", bars(), before)
	s.Install(h.Workload{Name: "later"})
	recent, _ := openPage(s, append([]string{"--since=" + since.Format(time.RFC3339Nano)}, s.NATSFlags...)...)
	recent.awaitText("#releases", "deployment/later")
	recent.awaitText("#count", "1 of 1")

	canary.Replicas = 3
	s.Deploy(canary.WithTag(3))
	s.Call("judge")
	s.Deploy(canary.WithTag(4))
	s.AwaitEvents(canary, 3, subject.ReleaseSuperseded)
	b.open(canary, 3)
	s.Await("the step", func() error {
		return h.Lacks(rows(), "step 0 weight 50% succeeded", "step 1 weight 50% cut off")
	})
}

func TestThePageCatchesUpAndDropsWhatIsGone(t *testing.T) {
	s := world.Space(t)
	install := func(name string) h.Workload {
		w := h.Workload{Name: name}
		s.Install(w)
		return w
	}
	install("first")
	b, _ := openPage(s, s.NATSFlags...)
	follow := s.Background(append([]string{"bookend", "events", "--follow", "-n", s.Name}, s.NATSFlags...)...)
	isLive := func(count string, names ...string) {
		b.awaitText("#releases", names...)
		b.awaitText("#count", count)
		b.awaitTrue(`source.innerText === "live" && problem.hidden`)
	}
	isLive("1 of 1", "deployment/first")
	s.AwaitOutput(follow, "deployment/first")

	h.Kill(t, world.NATS)
	b.awaitText("#source", "disconnected")
	second := install("second")
	h.Up(t, world.NATS)
	isLive("2 of 2", "deployment/second")

	s.AwaitEvents(second, 1, subject.ReleaseSucceeded)
	// The command catches up at its own pace, and cannot show what is purged before then.
	s.AwaitOutput(follow, "deployment/second")
	js, err := jetstream.New(s.Conn)
	h.Check(t, err)
	stream, err := js.Stream(t.Context(), subject.Stream)
	h.Check(t, err)
	h.Check(t, stream.Purge(t.Context()))
	b.awaitText("#count", "0 of 0")
	install("third")
	isLive("1 of 1", "deployment/third")
	s.AwaitOutput(follow, "deployment/third")

	s.Deploy(h.Workload{Name: "held", Annotations: h.Pre("absent")})
	b.awaitText("#needy", "deployment/held")
	world.NATS.Kill()
	h.Check(t, os.RemoveAll(world.NATS.Store))
	h.Up(t, world.NATS)
	b.awaitText("#count", "1 of 1")
	fourth := install("fourth")
	isLive("2 of 2", "deployment/fourth", "deployment/held")
	b.open(fourth, 1)
	s.AwaitOutput(follow, "deployment/fourth")
}
