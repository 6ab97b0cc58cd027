package decide

import (
	"slices"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// Handover returns the part of a Begin that comes from the workload's earlier releases, given oldest first.
// sameTemplate picks those that are of the new release's template.
func Handover(rel *v1alpha1.Release, earlier []*v1alpha1.Release, sameTemplate func(*v1alpha1.Release) bool) *pb.Begin {
	b := &pb.Begin{
		Workload: workloadToProto(rel, &rel.Status),
		Release:  &pb.Release{Name: rel.Name, Uid: string(rel.UID), Number: rel.Spec.Number},
		Template: templateToProto(rel.Spec.Template),
		Adopted:  rel.Spec.Adopted,
	}
	for _, old := range Lineage(earlier) {
		b.LastPassed = baseline(old)
		if sameTemplate(old) {
			b.SameTemplate = b.GetLastPassed()
		}
		if SameButRestart(old.Spec.Template, rel.Spec.Template) {
			b.SameButRestart = b.GetLastPassed()
		}
	}
	for i, old := range earlier {
		s := &old.Status
		b.Admitted = b.GetAdmitted() || s.Admitted && sameTemplate(old) && !Revoked(earlier, i)
		if s.PassedAt != nil && SameButRestart(old.Spec.Template, rel.Spec.Template) {
			b.NeedsPod = s.NeedsPod && s.LiveAt == nil
		}
		if Good(old) {
			b.GoodPodHash = s.PodHash
		}
	}
	b.Release.LastLive = lastLive(earlier)
	if len(earlier) == 0 {
		return b
	}
	last := earlier[len(earlier)-1]
	b.LastSequence = uint32(last.Status.Sequence) //nolint:gosec // No workload has four billion events.
	b.Unused, b.LeftImages = last.Status.Unused, leftImages(last.Spec.Template, rel.Spec.Template)
	b.Outage = last.Status.Outage != "" && last.Status.Ended == EndSuperseded && !isApp(&last.Status)
	b.FailingSince = microToProto(last.Status.FailingSince)
	if last.Status.State != v1alpha1.StateSucceeded {
		b.Irreversible = last.Status.Irreversible
	}
	b.Missed = missed(&last.Status)
	for _, old := range slices.Backward(earlier) {
		if old.Status.PassedAt != nil && SameButRestart(old.Spec.Template, rel.Spec.Template) {
			// A return to a template leaves behind what was skipped for a later one.
			missedThen := missed(&old.Status)
			b.Missed = slices.DeleteFunc(b.Missed, func(name string) bool { return !slices.Contains(missedThen, name) })
			break
		}
	}
	b.Skips = skipsToProto(last.Status.NextSkips, last.Status.SkipNext)
	for _, a := range attempts(last, &last.Status) {
		if a.State.Active() {
			b.Inherited = append(b.Inherited, inheritedToProto(a))
		}
	}
	return b
}

func leftImages(before, now v1alpha1.Template) (left []string) {
	for _, old := range before.Images {
		isKept := slices.ContainsFunc(now.Images, func(i v1alpha1.Image) bool { return i.Image == old.Image })
		if !isKept && !slices.Contains(left, old.Image) {
			left = append(left, old.Image)
		}
	}
	return left
}

// lastLive returns nil if the last release that passed was live too.
func lastLive(earlier []*v1alpha1.Release) (found *pb.LastLive) {
	var images []*pb.Image
	for _, old := range earlier {
		switch {
		case old.Status.LiveAt != nil || old.Spec.Adopted:
			images, found = ImagesToProto(old.Spec.Template.Images), nil
		case old.Status.PassedAt != nil:
			found = &pb.LastLive{Images: images}
		}
	}
	return found
}

func baseline(rel *v1alpha1.Release) *pb.Baseline {
	b := &pb.Baseline{Template: templateToProto(rel.Spec.Template)}
	if rel.Status.State != v1alpha1.StateSucceeded {
		unverified := slices.Concat(rel.Status.Causes, rel.Status.UnverifiedCauses)
		slices.Sort(unverified)
		b.Unverified = convert[string](slices.Compact(unverified))
	}
	return b
}
