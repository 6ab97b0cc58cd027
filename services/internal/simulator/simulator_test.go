package simulator

import (
	"cmp"
	"flag"
	"log/slog"
	"maps"
	goruntime "runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/bookend-dev/bookend/internal/story"
	"github.com/bookend-dev/bookend/proto/subject"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed")
	seeds     = flag.Uint64("seeds", 300, "how many seeds to play")
	shrink    = flag.Bool("shrink", true, "cut a story that fails down to what breaks the rule")
	survey    = flag.Bool("survey", false, "go on after a failure, and show the first story for each rule that is broken")
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	// A story makes much garbage and keeps little.
	debug.SetGCPercent(800)
	m.Run()
}

// failure is the lowest seed that breaks a rule, and how many do.
type failure struct {
	seed  uint64
	count int
}

// search plays seeds on every core.
type search struct {
	next atomic.Uint64

	mu       sync.Mutex
	failures map[string]failure
	seen     map[subject.Type]int
	// reasons counts those of waits and results, and compared the plans that were checked.
	reasons  map[string]int
	compared int
}

func (s *search) run(t *testing.T) {
	t.Helper()
	for n := s.next.Add(1) - 1; n < *seeds; n = s.next.Add(1) - 1 {
		seed := *firstSeed + n
		result := Play(t.Context(), story.DrawWithTools(seed), nil)
		if result.Violation != nil {
			t.Logf("seed %d breaks %v", seed, result.Violation)
		}
		expectNoAlarm(t, seed, result)
		s.note(seed, result)
	}
}

// expectNoAlarm holds for every story, because nobody in one deletes what a held workload needs.
func expectNoAlarm(t *testing.T, seed uint64, result Result) {
	t.Helper()
	for _, e := range result.Events {
		if e.Type() == subject.ReleaseEndangered {
			t.Errorf("seed %d has a false alarm: %s", seed, e.Data.GetMessage())
		}
	}
}

func (s *search) note(seed uint64, result Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range result.Events {
		s.seen[e.Type()]++
		s.reasons[cmp.Or(e.Data.GetResult().GetReason(), e.Data.GetReason())]++
	}
	s.compared += result.Compared
	if v := result.Violation; v != nil {
		before := s.failures[v.Rule]
		s.failures[v.Rule] = failure{seed: min(seed, cmp.Or(before.seed, seed)), count: before.count + 1}
		if !*survey {
			s.next.Store(*seeds)
		}
	}
}

func TestThePromisesHoldInEveryStory(t *testing.T) {
	s := &search{failures: map[string]failure{}, seen: map[subject.Type]int{}, reasons: map[string]int{}}
	var workers sync.WaitGroup
	for range goruntime.GOMAXPROCS(0) {
		workers.Go(func() { s.run(t) })
	}
	workers.Wait()
	for _, rule := range slices.Sorted(maps.Keys(s.failures)) {
		report(t, rule, s.failures[rule])
	}
	if t.Failed() || *seeds < 300 {
		return
	}
	// The promises would hold in a world where nothing happens, too.
	for _, want := range []subject.Type{
		subject.ReleaseSucceeded, subject.ReleaseFailed, subject.ReleaseSuperseded, subject.ReleaseRetried,
		subject.ReleaseReverting, subject.ReleaseStopped, subject.ReleaseRefused,
		subject.ReleaseActed, subject.TaskCancelled, subject.TaskAwaiting, subject.AppJoined, subject.RolloutPromoted,
		subject.RolloutAborted, subject.WorkloadAdopted, subject.WorkloadDeleted, subject.WorkloadScaled,
	} {
		if s.seen[want] < 5 {
			t.Errorf("only %d %s events", s.seen[want], want)
		}
	}
	for _, want := range []string{
		"LockHeld", "WindowClosed", "WindowOpen", "ObjectNotReady", "DependencyFailed", "ParameterMissing", "ConditionFalse",
		"ApplyUnderWay", "Redefined", "Reused", "MemberAhead", "JobFailed",
	} {
		if s.reasons[want] < 3 {
			t.Errorf("only %d events with the reason %s", s.reasons[want], want)
		}
	}
	if s.compared < int(*seeds) { //nolint:gosec // It is small.
		t.Errorf("only %d plans were compared with what happened", s.compared)
	}
	t.Logf("%d stories had %d releases and %d checks of a plan", *seeds, s.seen[subject.ReleaseStarted], s.compared)
}

// report cuts the story down to what breaks the rule, and shows it. With -v it shows the events too.
func report(t *testing.T, rule string, f failure) {
	t.Helper()
	short := story.DrawWithTools(f.seed)
	if *shrink {
		short = story.Shrink(short, func(s story.Story) bool {
			v := Play(t.Context(), s, nil).Violation
			return v != nil && v.Rule == rule
		})
	}
	var log strings.Builder
	violation := Play(t.Context(), short, &log).Violation
	if !testing.Verbose() {
		log.Reset()
	}
	t.Errorf("promise %v\n%d seeds broke it. Replay the first with: make simulate SEED=%d SEEDS=1\n%s\n%s",
		violation, f.count, f.seed, short, &log)
}

func TestStoriesThatOnceBrokeAPromiseKeepIt(t *testing.T) {
	for _, s := range []story.Story{
		story.DrawWithRules(500312), story.DrawWithRules(501319),
		story.DrawWithTools(3236), story.DrawWithTools(6286), story.DrawWithTools(8817), story.DrawWithTools(9985),
	} {
		result := Play(t.Context(), s, nil)
		if result.Violation != nil {
			t.Errorf("seed %d breaks %v", s.Seed, result.Violation)
		}
		expectNoAlarm(t, s.Seed, result)
	}
}

func TestACrowdTakesTurnsAtOneLock(t *testing.T) {
	result, succeeded := Play(t.Context(), story.Crowd(), nil), 0
	for _, e := range result.Events {
		if e.Type() == subject.ReleaseSucceeded {
			succeeded++
		}
	}
	if result.Violation != nil || succeeded != story.CrowdSize {
		t.Fatalf("%d releases succeeded: %v", succeeded, result.Violation)
	}
}

func TestAStoryHasTheSameEventsEveryTime(t *testing.T) {
	for seed := range uint64(5) {
		var first, second strings.Builder
		Play(t.Context(), story.DrawWithTools(seed), &first)
		Play(t.Context(), story.DrawWithTools(seed), &second)
		if first.String() != second.String() || !strings.Contains(first.String(), "release.started") {
			t.Fatalf("seed %d gives:\n%s\nand then:\n%s", seed, &first, &second)
		}
	}
}
