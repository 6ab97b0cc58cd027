package releasetest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// Start is when every timeline begins.
var Start = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// Timeline is the releases of a workload or an app, with their events and their clock.
type Timeline struct {
	History release.History
	Events  []event.Event
	Now     time.Time
	// LockIsTaken has every task wait for its lock.
	LockIsTaken bool
}

// Status returns that of the latest release.
func (l *Timeline) Status() *v1alpha1.ReleaseStatus { return &l.History.Head().Status }

// Create supersedes the latest release, if any, and adds a Release that has not begun.
func (l *Timeline) Create(owner v1alpha1.WorkloadRef, template v1alpha1.Template) {
	if len(l.History) > 0 {
		l.Apply(decide.End(decide.EndSuperseded, "a newer template replaced it"))
	}
	number := int32(len(l.History) + 1) //nolint:gosec // A test has few releases.
	name := fmt.Sprint(owner.Name, "-", number)
	l.History = append(l.History, &v1alpha1.Release{
		ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, UID: types.UID(name)},
		Spec:       v1alpha1.ReleaseSpec{Workload: owner, Number: number, Template: template},
	})
}

// Apply offers the latest release a fact.
func (l *Timeline) Apply(fact *pb.Fact) {
	l.Events = append(l.Events, decide.Apply(l.History.Head(), fact, l.Now)...)
}

// RequestDue requests each task whose turn has come.
func (l *Timeline) RequestDue(p *plan.Plan, sources plan.Sources) {
	for _, due := range decide.Due(l.History.Head(), l.Now) {
		a := p.Prepare(due, sources)
		if a.Lock != "" && l.LockIsTaken {
			wait := &pb.Wait{Reason: decide.WaitLock, Message: "it is taken", Lock: a.Lock, Timeout: durationpb.New(time.Hour)}
			a.Prepared = &pb.Prepared{RunId: due.RunID, Wait: wait}
		}
		l.Apply(&pb.Fact{Kind: &pb.Fact_Prepared{Prepared: a.Prepared}})
	}
}

// Report offers a runner's word on the task's attempt that is out. With no outcome, the attempt has only started.
func (l *Timeline) Report(task, outcome string) {
	for _, out := range decide.OutstandingAttempts(l.History.Head()) {
		if out.Subject.Detail[1] != task {
			continue
		}
		report := &pb.Report{RunId: out.Subject.RunID(), Pool: out.Subject.Pool()}
		if outcome != "" {
			report.Result = &pb.Result{Outcome: outcome, Message: outcome}
		}
		l.Apply(&pb.Fact{Kind: &pb.Fact_Report{Report: report}})
		return
	}
	panic("no attempt of " + task + " is out: " + l.Summary())
}

// Summary gives the latest release in one line, like "Held TaskQueued: migrate Queued, smoke Pending".
func (l *Timeline) Summary() string {
	s := l.Status()
	var tasks []string
	for _, t := range s.Tasks {
		tasks = append(tasks, t.Name+" "+string(t.State))
	}
	return strings.TrimSuffix(fmt.Sprintf("%s %s: %s", s.State, s.Reason, strings.Join(tasks, ", ")), ": ")
}

// Typed returns the events of one type, of every release.
func (l *Timeline) Typed(t subject.Type) []event.Event {
	return slices.DeleteFunc(slices.Clone(l.Events), func(e event.Event) bool { return e.Type() != t })
}

// Requested returns a task's name and its image for each request so far, like "migrate app:2".
func (l *Timeline) Requested() []string {
	var requests []string
	for _, e := range l.Typed(subject.TaskRequested) {
		images := slices.Concat(e.Data.GetRequest().GetImages(), e.Data.GetRelease().GetImages())
		requests = append(requests, e.Data.GetRun().GetTask()+" "+images[0].GetImage())
	}
	return requests
}
