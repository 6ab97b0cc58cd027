package await

import (
	"slices"
	"strings"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/apply"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
)

// jobLead is how long before a release's start its apply may have made a Job. An app's release starts after the apply.
const jobLead = 2 * decide.ApplyBound

// OwnJobs returns those of the Jobs that came with the release, in the order of their names. earlier are the releases
// before it, and origin is that of its workloads.
//
// Nothing on a Job names its apply. It is taken as an earlier release's if that one has seen it, if it is older than
// the end of that one, or if it runs an image that the workload has just left.
func OwnJobs(jobs []batchv1.Job, due decide.DueTask, earlier release.History, origin apply.Origin) []batchv1.Job {
	rel := due.Release
	started := rel.Status.StartedAt.Time
	for len(earlier) > 0 && continues(rel, earlier.Head()) {
		started, earlier = earlier.Head().Status.StartedAt.Time, earlier.Earlier()
	}
	since := started.Add(-jobLead)
	if last := earlier.Head(); last != nil && last.Status.FinishedAt != nil {
		ended := last.Status.FinishedAt.Time
		if last.Status.State == v1alpha1.StateSuperseded {
			// This very apply ended it, and may have made its Job first.
			ended = ended.Add(-apply.Quiet)
		}
		since = slices.MaxFunc([]time.Time{since, ended}, time.Time.Compare)
	}
	left := leftSince(since, rel, earlier)
	jobs = slices.DeleteFunc(jobs, func(job batchv1.Job) bool {
		own := apply.OriginOf(&job)
		isForeign := len(own.Owners) > 0 && len(origin.Owners) > 0 && !origin.Shares(own)
		isOld := job.CreationTimestamp.Time.Before(since.Truncate(time.Second))
		return isForeign || isOld || job.DeletionTimestamp != nil || job.Labels[v1alpha1.RunLabel] != "" ||
			runsAny(&job, left) || wasSeen(&job, earlier)
	})
	slices.SortFunc(jobs, func(a, b batchv1.Job) int { return strings.Compare(a.Name, b.Name) })
	return sinceLastAttempt(jobs, due)
}

// leftSince returns the images that the workload has left since this time. Several applies may have come in a row.
func leftSince(since time.Time, rel *v1alpha1.Release, earlier release.History) []string {
	left := slices.Clone(rel.Status.Apply.LeftImages)
	own, _ := decide.Images(rel)
	for _, old := range earlier {
		for _, image := range old.Status.Apply.LeftImages {
			if !old.Status.StartedAt.Time.Before(since) && !slices.Contains(own, image) {
				left = append(left, image)
			}
		}
	}
	return left
}

// sinceLastAttempt lets the Jobs that were made after the task had failed take the place of those that it failed on.
func sinceLastAttempt(jobs []batchv1.Job, due decide.DueTask) []batchv1.Job {
	for _, t := range due.Release.Status.Tasks {
		if t.Phase != due.Phase || t.Name != due.Name || t.FinishedAt == nil {
			continue
		}
		newer := slices.DeleteFunc(slices.Clone(jobs), func(job batchv1.Job) bool {
			return !job.CreationTimestamp.After(t.FinishedAt.Time)
		})
		if len(newer) > 0 {
			return newer
		}
	}
	return jobs
}

// continues reports whether an app's release is for the same apply as the one before it, which only lacked a member.
func continues(rel, before *v1alpha1.Release) bool {
	s := &before.Status
	isLeftBehind := func(m v1alpha1.Member) bool { return !m.Exempt && !decide.HasMember(&rel.Status, m.Release) }
	return len(s.Members) > 0 && s.State == v1alpha1.StateSuperseded && s.PassedAt == nil &&
		!slices.ContainsFunc(s.Members, isLeftBehind)
}

func runsAny(job *batchv1.Job, images []string) bool {
	spec := &job.Spec.Template.Spec
	return slices.ContainsFunc(slices.Concat(spec.InitContainers, spec.Containers), func(c corev1.Container) bool {
		return slices.Contains(images, c.Image)
	})
}

func wasSeen(job *batchv1.Job, releases release.History) bool {
	return slices.ContainsFunc(releases, func(rel *v1alpha1.Release) bool {
		return slices.ContainsFunc(rel.Status.Tasks, func(t v1alpha1.TaskStatus) bool {
			return slices.Contains(t.Jobs, v1alpha1.AwaitedJob{Name: job.Name, UID: job.UID})
		})
	})
}

// maxJobs bounds how many Jobs a task records.
const maxJobs = 32

// JobsOf returns the Jobs that were found by a selector.
func JobsOf(seen []Sighting) (jobs []*pb.AwaitedJob) {
	for _, s := range seen {
		for _, job := range s.Jobs {
			jobs = append(jobs, &pb.AwaitedJob{Name: job.Name, Uid: string(job.UID)})
		}
	}
	return jobs[:min(len(jobs), maxJobs)]
}

// lackOfJobs is empty if the release has a Job, and each is complete. failed is set if one never will be.
func (s Sighting) lackOfJobs() (lack string, failed bool) {
	if len(s.Jobs) == 0 {
		return "no Job with " + s.Selector.String() + " has come with this release; if none will, use `bookend skip`", false
	}
	for _, job := range slices.Backward(s.Jobs) {
		if c := conditionOf(&job, batchv1.JobFailed); c != nil {
			return "job/" + job.Name + " failed: " + c.Message, true
		}
		if conditionOf(&job, batchv1.JobComplete) == nil {
			lack = "job/" + job.Name + " is not complete"
		}
	}
	return lack, false
}

func conditionOf(job *batchv1.Job, t batchv1.JobConditionType) *batchv1.JobCondition {
	for i, c := range job.Status.Conditions {
		if c.Type == t && c.Status == corev1.ConditionTrue {
			return &job.Status.Conditions[i]
		}
	}
	return nil
}
