package reconcile

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/inventory"
)

// currentAppRelease has each waiting member join the app's release, or start one. It is nil if there is none to work on.
func (p *pass) currentAppRelease(ctx context.Context) (*draft, error) {
	if head := p.history.Head(); head != nil && head.Status.State == "" {
		// The watcher stopped between the two writes that start a release. Its members still wait, and start it again.
		p.wakeIn(0)
		return nil, p.drop(ctx, head)
	}
	planned, err := p.plan(ctx)
	if err != nil {
		return nil, err
	}
	waiting, head := p.waitingMembers(), p.history.Head()
	if head == nil {
		if len(waiting) == 0 {
			return nil, nil
		}
		return p.startApp(ctx, waiting[0], decide.Restart)
	}
	d := newDraft(head)
	for _, m := range waiting {
		if d.Status.Ended == "" && decide.HasMember(&d.Status, m.release.Name) {
			continue
		}
		welcome := decide.WelcomeOf(&d.Status, planned.Plan, m.fact(false), p.versionOf(m))
		if welcome == decide.Join {
			d.apply(&pb.Fact{Kind: &pb.Fact_Join{Join: m.fact(false)}})
			continue
		}
		if err := p.commit(ctx, d); err != nil {
			return nil, err
		}
		return p.startApp(ctx, m, welcome)
	}
	if lead, found := p.lead(&d.Status); found && p.app.Versioned && d.Status.State == v1alpha1.StateFailed && d.Status.Version != p.app.Version {
		// Where the app has a version of its own, a new one is a second try.
		return p.startApp(ctx, lead, decide.Restart)
	}
	if d.Status.Ended != "" {
		p.current = false
	}
	return d, nil
}

// waitingMembers are those that no release of the app has let on, oldest first.
func (p *pass) waitingMembers() []member {
	waiting := slices.DeleteFunc(slices.Clone(p.members), func(m member) bool {
		return m.release == nil || !decide.AwaitsApp(&m.release.Status) || m.release.Status.App != p.key.Name || !m.hasCurrentRelease() ||
			passedWith(p.history, m.release.Name) != nil || !p.app.Admits(m.Member.Member)
	})
	slices.SortStableFunc(waiting, func(a, b member) int { return a.release.Status.StartedAt.Compare(b.release.Status.StartedAt.Time) })
	return waiting
}

// passedWith returns a release of the app that passed with this member's release in it, or nil.
func passedWith(app inventory.History, release string) *v1alpha1.Release {
	for _, rel := range app {
		if rel.Status.PassedAt != nil && decide.HasMember(&rel.Status, release) {
			return rel
		}
	}
	return nil
}

func (p *pass) versionOf(m member) string {
	if p.app.Versioned {
		return p.app.Version
	}
	return m.release.Status.Version
}

// lead returns the first member of the app's release that still exists.
func (p *pass) lead(s *v1alpha1.ReleaseStatus) (member, bool) {
	for _, joined := range s.Members {
		if at := slices.IndexFunc(p.members, func(m member) bool { return m.release != nil && m.target() == joined.Workload }); at >= 0 {
			return p.members[at], true
		}
	}
	return member{}, false
}

// template is what a fromWorkload task is made from. It is nil if there is nothing.
func (p *pass) template(s *v1alpha1.ReleaseStatus) *corev1.PodTemplateSpec {
	if p.app == nil {
		return p.workload.Template()
	}
	if lead, found := p.lead(s); found {
		return lead.Workload.Template()
	}
	return nil
}

func (p *pass) startApp(ctx context.Context, lead member, welcome decide.Welcome) (*draft, error) {
	members, reused := []*pb.Member{lead.fact(false)}, []string(nil)
	if before := p.history.Head(); before != nil {
		members, reused = p.takeOver(&before.Status, lead, welcome)
	}
	if head := p.history.Head(); head != nil {
		if err := p.supersede(ctx, newDraft(head)); err != nil {
			return nil, err
		}
	}
	ref := v1alpha1.WorkloadRef{Kind: p.key.Kind, Name: p.key.Name, UID: p.app.Owner.UID}
	rel, err := p.store(ctx, v1alpha1.ReleaseSpec{Workload: ref, Template: lead.release.Spec.Template}, p.app.Owner)
	if err != nil {
		return nil, err
	}
	d := newDraft(rel)
	b, err := p.beginning(ctx, d, "")
	if err != nil {
		return nil, err
	}
	b.Members, b.Reused, b.SameTemplate, b.Release.Version = members, reused, nil, p.versionOf(lead)
	d.apply(&pb.Fact{Kind: &pb.Fact_Begin{Begin: b}})
	// Other members may be waiting to join.
	p.wakeIn(0)
	return d, nil
}

// takeOver returns the members that go on from the app's last release to its next, and the pre tasks that need not run again.
func (p *pass) takeOver(before *v1alpha1.ReleaseStatus, lead member, welcome decide.Welcome) ([]*pb.Member, []string) {
	members := []*pb.Member{lead.fact(false)}
	for _, m := range p.members {
		at := slices.IndexFunc(before.Members, func(joined v1alpha1.Member) bool { return m.release != nil && joined.Release == m.release.Name })
		if at >= 0 && m.target() != lead.target() && (before.PassedAt == nil || welcome == decide.Reuse) {
			members = append(members, m.fact(before.Members[at].Carried || welcome != decide.Reuse))
		}
	}
	var reused []string
	for _, t := range before.Tasks {
		if welcome == decide.Reuse && t.Phase == v1alpha1.PhasePre && t.State != v1alpha1.TaskPending {
			reused = append(reused, t.Name)
		}
	}
	return members, reused
}
