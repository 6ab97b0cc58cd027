package decide

import (
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// draft is one call of Apply: a working copy of the status, and the events so far.
type draft struct {
	*v1alpha1.ReleaseStatus
	rel    *v1alpha1.Release
	now    time.Time
	events []event.Event
	// live is set only by an observation, so that a stale one can never start the post tasks.
	live bool
	// dismissed join Inherited once the fact is learned, because until then that list may be walked.
	dismissed []v1alpha1.InheritedTask
}

// Each of these parts has one job, and can call only the parts that it embeds.
type (
	// explainer words what the release waits for.
	explainer struct{ *draft }
	// tracker opens attempts, and ends them.
	tracker struct{ *draft }
	// machine takes the release through its phases to an outcome.
	machine struct{ tracker }
	// planner begins the release, and keeps its tasks in line with their definitions.
	planner struct{ machine }
	// observer takes what the cluster shows.
	observer struct{ machine }
	// arbiter accepts or refuses what people ask for.
	arbiter struct{ machine }
)

func newMachine(rel *v1alpha1.Release, now time.Time) machine {
	return machine{
		tracker{&draft{rel: rel, ReleaseStatus: rel.Status.DeepCopy(), now: now.UTC().Truncate(time.Microsecond)}},
	}
}

// changed reports whether the working copy differs from the status. The first comparison is the quick one.
func (d *draft) changed() bool {
	return !reflect.DeepEqual(d.ReleaseStatus, &d.rel.Status) &&
		!equality.Semantic.DeepEqual(d.ReleaseStatus, &d.rel.Status)
}

// noteChange gives an event to a change that has none of its own.
func (d *draft) noteChange() {
	if d.Deadline.Equal(d.rel.Status.Deadline) {
		d.emit(subject.ReleaseNoted, &pb.Event{})
		return
	}
	d.emitWait()
}
