package outbox_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release/outbox"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestRequestsForALostStreamGoWhereNoRunnerReads(t *testing.T) {
	w := rt.Deployment("pre=migrate").Deploy(1)
	rt.Equal(t, "adding", errors.Join(outbox.Add(w.History.Head(), nil), outbox.Add(w.History.Head(), w.Events)), nil)
	entry, packErr := outbox.WithoutPools(w.Status().Outbox[0])
	messages, unpackErr := outbox.Unpack(entry)
	rt.Equal(t, "packing", errors.Join(packErr, unpackErr), nil)

	var got, want []string
	for i, e := range w.Events {
		got = append(got, messages[i].Subject)
		want = append(want, strings.Replace(e.Subject.String(), "requested.default.", "requested.-.", 1))
	}
	rt.Equal(t, "subjects", got, want)
	rt.Contains(t, "subjects", strings.Join(got, " "), "task.requested.-.migrate")
}

func TestAStreamIsLostOnlyIfBothEpochsAreKnown(t *testing.T) {
	for epochs, want := range map[[2]string]bool{{"a", "b"}: true, {"a", "a"}: false, {"", "b"}: false, {"a", ""}: false} {
		rt.Equal(t, fmt.Sprint(epochs), outbox.StreamLost(&v1alpha1.ReleaseStatus{Stream: epochs[0]}, epochs[1]), want)
	}
}

func TestAfterKeepsAnEntryThatIsPartlyPublished(t *testing.T) {
	entries := []v1alpha1.OutboxEntry{{First: 1, Last: 3}, {First: 4, Last: 5}}
	for sequence, want := range map[int64]int{0: 2, 2: 2, 3: 1, 5: 0} {
		rt.Equal(t, fmt.Sprint("after ", sequence), outbox.After(entries, sequence), entries[len(entries)-want:])
	}
}

func TestOnlyNewsThatNobodyActsOnMayBeStoredLater(t *testing.T) {
	deploy := func(list string) *rt.Workload { return rt.Deployment("pre=" + list).Deploy(1) }
	for name, c := range map[string]struct {
		*rt.Workload
		subject.Type
		want bool
	}{
		"a task has started":   {deploy("migrate").Runs("migrate"), subject.TaskRecorded, true},
		"a wait for it":        {deploy("migrate").Runs("migrate"), subject.ReleaseWaiting, true},
		"a wait for a person":  {deploy("ask"), subject.ReleaseWaiting, false},
		"a result":             {deploy("migrate").Pass("migrate"), subject.TaskRecorded, false},
		"a request for a task": {deploy("migrate"), subject.TaskRequested, false},
	} {
		events := c.Typed(c.Type)
		rt.Equal(t, name, outbox.OnlyInforms(events[len(events)-1], c.Status()), c.want)
	}
}
