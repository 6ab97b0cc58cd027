package app

import (
	"cmp"
	"slices"
	"time"

	"google.golang.org/protobuf/types/known/timestamppb"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
)

// Start is a new release of an app.
type Start struct {
	// Template has the images that the release's events show, and that a task gets unless it is copied from a member.
	Template v1alpha1.Template
	Version  string
	Members  []*pb.Member
	// Reused are pre and mid tasks that need not run again.
	Reused []string
	// Apply is nil unless more members may be on their way, so that the release starts only once they have come.
	Apply *Apply

	// first is the member whose template that is.
	first   *v1alpha1.Release
	waiting []Workload
}

// Apply is what the members show of the apply that changes them.
type Apply struct {
	// First and Last are when the earliest and the latest of the new members came.
	First, Last time.Time
	// Unchanged counts the members that it has not come to.
	Unchanged int
}

// start returns a release for every member that waits. It also takes over those whose post tasks are still owed from
// the release before it, which may be nil.
func (v View) start(before *v1alpha1.Release) *Start {
	start, was := &Start{}, &v1alpha1.ReleaseStatus{}
	if before != nil {
		was = &before.Status
	}
	members := v.newcomers(&v1alpha1.ReleaseStatus{})
	// A member whose try did not pass stays first, so that no other member's image can pass for it.
	slices.SortStableFunc(members, func(a, b Workload) int { return cmp.Compare(placeIn(was, a), placeIn(was, b)) })
	for _, w := range members {
		// A member that was stopped for mid tasks starts no pod before those have ended.
		waits := v.needsTasks(w) || w.History.InOutage() && runsMidTask(was)
		entry := v1alpha1.Member{Carried: decide.HasMember(was, w.release().Name), Exempt: !waits}
		start.Members = append(start.Members, v.fact(w, entry))
		if waits {
			start.waiting = append(start.waiting, w)
		}
	}
	owed := v.leftOver(before)
	for _, w := range owed {
		start.Members = append(start.Members, v.fact(w, v1alpha1.Member{Carried: true, Exempt: true}))
	}
	members = append(members, owed...)
	first := slices.Concat(v.sourcesAmong(start.waiting), start.waiting, members)[0]
	start.first, start.Template, start.Version = first.release(), first.release().Spec.Template, v.versionOf(first)
	start.Reused = v.reused(start.waiting, start)
	if len(start.waiting) > 0 || len(owed) > 0 {
		start.Apply = v.applyOf(members, was)
	}
	return start
}

func placeIn(s *v1alpha1.ReleaseStatus, w Workload) int {
	if at := slices.IndexFunc(s.Members, func(m v1alpha1.Member) bool { return m.Release == w.release().Name }); at >= 0 {
		return at
	}
	return len(s.Members)
}

// leftOver returns the members that a release has let on, if it has not succeeded. The release may be nil.
func (v View) leftOver(rel *v1alpha1.Release) (members []Workload) {
	if rel == nil || rel.Status.State == v1alpha1.StateSucceeded || rel.Status.Ended == decide.EndUnmanaged {
		return nil
	}
	for _, p := range v.participants(&rel.Status) {
		if !p.awaitsApp() || clearedBy(v.History, p.entry.Release) != nil {
			members = append(members, p.Workload)
		}
	}
	return members
}

// sourcesAmong returns those of the members that a task names.
func (v View) sourcesAmong(members []Workload) []Workload {
	copies := v.copies()
	return slices.DeleteFunc(slices.Clone(members), func(w Workload) bool {
		return !slices.ContainsFunc(copies, func(c copied) bool { return plan.Names(c.from, w.Workload) })
	})
}

func (v View) applyOf(members []Workload, before *v1alpha1.ReleaseStatus) *Apply {
	a := &Apply{Unchanged: max(0, len(v.Workloads)-len(members))}
	for _, w := range members {
		if before.State == v1alpha1.StateFailed && decide.HasMember(before, w.release().Name) {
			// It still has the template that failed, so the fix has yet to come to it.
			a.Unchanged++
		}
		if at := w.release().Status.StartedAt.Time; at.After(a.Last) {
			a.Last = at
		}
	}
	a.First = a.Last
	for _, w := range members {
		if at := w.release().Status.StartedAt.Time; at.Before(a.First) && !decide.HasMember(before, w.release().Name) {
			a.First = at
		}
	}
	return a
}

// Beginning returns the fact that begins the app's latest Release.
func (v View) Beginning(start *Start, settings lifecycle.Settings) *pb.Begin {
	// Whether a template has passed before is for each member to say, with its causes.
	b := decide.Handover(v.History.Head(), v.History.Earlier(), func(*v1alpha1.Release) bool { return false })
	settings.Fill(b, v.Plan)
	b.Members, b.Reused, b.Release.Version, b.LeftImages = start.Members, start.Reused, start.Version, nil
	b.Release.Commit = start.first.Status.Commit
	if at := start.first.Status.CommitTime; at != nil {
		b.Release.CommitTime = timestamppb.New(at.Time)
	}
	// The app's last release may have had another member's images.
	b.LastPassed = &pb.Baseline{Template: &pb.Template{Images: decide.ImagesToProto(start.first.Status.PreviousImages)}}
	b.Release.LastLive = nil
	if start.first.Status.LastLive != nil {
		b.Release.LastLive = &pb.LastLive{Images: decide.ImagesToProto(start.first.Status.LastLive.Images)}
	}
	for _, w := range start.waiting {
		b.Changed = append(b.Changed, w.release().Status.Changed...)
		b.LeftImages = append(b.LeftImages, w.release().Status.Apply.LeftImages...)
	}
	b.Changed, b.LeftImages = sets.List(sets.New(b.GetChanged()...)), sets.List(sets.New(b.GetLeftImages()...))
	lifecycle.SetLabels(b, v.sharedLabels(), v.History.Earlier().Head())
	var status v1alpha1.ReleaseStatus
	for _, m := range start.Members {
		status.Members = append(status.Members, decide.MemberFromProto(m))
	}
	for _, name := range start.Reused {
		status.Tasks = append(status.Tasks,
			v1alpha1.TaskStatus{TaskPlan: v1alpha1.TaskPlan{Name: name}, Reason: decide.ReasonReused})
	}
	b.Blocker, b.Missed = v.blocker(&status), sets.List(sets.New(append(b.GetMissed(), v.missed()...)...))
	return b
}

// fact returns the member's current release, with the flags of the entry.
func (v View) fact(w Workload, entry v1alpha1.Member) *pb.Member {
	rel := w.release()
	fact := &pb.Member{Workload: w.target(), Release: rel.Name, Carried: entry.Carried, Exempt: entry.Exempt}
	fact.Images, fact.NewImages = decide.Images(rel)
	fact.Deployers = decide.Deployers(&rel.Status)
	for _, cause := range v.unverified(w) {
		fact.Unverified = append(fact.Unverified, string(cause))
	}
	for _, cause := range rel.Status.Causes {
		if entry.Exempt && v.needsTasks(w) {
			// It is past the pre tasks, and only the later ones are owed to it.
			fact.Unverified = append(fact.Unverified, string(cause))
		} else {
			fact.Causes = append(fact.Causes, string(cause))
		}
	}
	return fact
}
