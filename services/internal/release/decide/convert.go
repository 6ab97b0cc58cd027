package decide

import (
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
)

// This file maps between the Release's types and the events' types.

func convert[To, From ~string](from []From) []To {
	var to []To
	for _, s := range from {
		to = append(to, To(s))
	}
	return to
}

func microToProto(t *metav1.MicroTime) *timestamppb.Timestamp {
	if t == nil {
		return nil
	}
	return timestamppb.New(t.Time)
}

func microFromProto(t *timestamppb.Timestamp) *metav1.MicroTime {
	if t == nil {
		return nil
	}
	return &metav1.MicroTime{Time: t.AsTime()}
}

// The first and the last second that an event can carry. A manifest may have times outside them.
var (
	firstSecond = time.Date(1, 1, 1, 0, 0, 0, 0, time.UTC).Unix()
	lastSecond  = time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC).Unix()
)

func secondsToProto(t *metav1.Time) *timestamppb.Timestamp {
	if t == nil {
		return nil
	}
	return &timestamppb.Timestamp{Seconds: min(max(t.Unix(), firstSecond), lastSecond)}
}

func secondsFromProto(t *timestamppb.Timestamp) *metav1.Time {
	if t == nil {
		return nil
	}
	return new(metav1.Unix(t.GetSeconds(), 0))
}

func duration(d *durationpb.Duration) metav1.Duration {
	return metav1.Duration{Duration: d.AsDuration()}
}

// ImagesToProto returns images as an event carries them.
func ImagesToProto(images []v1alpha1.Image) []*pb.Image {
	var to []*pb.Image
	for _, i := range images {
		to = append(to, &pb.Image{Container: i.Container, Image: i.Image})
	}
	return to
}

func imagesFromProto(images []*pb.Image) []v1alpha1.Image {
	var to []v1alpha1.Image
	for _, i := range images {
		to = append(to, v1alpha1.Image{Container: i.GetContainer(), Image: i.GetImage()})
	}
	return to
}

func templateToProto(t v1alpha1.Template) *pb.Template {
	return &pb.Template{
		Canonical: t.Digest, CanonicalConfig: t.ConfigDigest, Digest: t.JSONDigest, Config: t.JSONConfig,
		Restart: t.Restart, Images: ImagesToProto(t.Images),
	}
}

func templateFromProto(t *pb.Template) v1alpha1.Template {
	return v1alpha1.Template{
		Digest: t.GetCanonical(), ConfigDigest: t.GetCanonicalConfig(), JSONDigest: t.GetDigest(), JSONConfig: t.GetConfig(),
		Restart: t.GetRestart(), Images: imagesFromProto(t.GetImages()),
	}
}

func workloadToProto(rel *v1alpha1.Release, s *v1alpha1.ReleaseStatus) *pb.Workload {
	w := rel.Spec.Workload
	return &pb.Workload{
		Cluster: s.Cluster, Namespace: rel.Namespace, Kind: w.Kind, Name: w.Name, Uid: string(w.UID),
		Replicas: s.Progress.Replicas, Labels: s.Labels,
	}
}

// Describe returns the release as its events carry it.
func Describe(rel *v1alpha1.Release) *pb.Release { return releaseToProto(rel, &rel.Status) }

func releaseToProto(rel *v1alpha1.Release, s *v1alpha1.ReleaseStatus) *pb.Release {
	r := &pb.Release{
		Name: rel.Name, Uid: string(rel.UID), Number: rel.Spec.Number, Causes: convert[string](s.Causes),
		Images: ImagesToProto(rel.Spec.Template.Images), PreviousImages: ImagesToProto(s.PreviousImages),
		Version: s.Version, PodHash: s.PodHash, ObserveOnly: s.ObserveOnly, CommitTime: secondsToProto(s.CommitTime),
		Retries: s.Retries, App: s.App, Deployer: s.Deployer, Commit: s.Commit,
		Passed: s.PassedAt != nil, ToldByApp: s.App != "" && !s.WithoutApp,
	}
	if s.LastLive != nil {
		r.LastLive = &pb.LastLive{Images: ImagesToProto(s.LastLive.Images)}
	}
	return r
}

func runToProto(t *v1alpha1.TaskStatus) *pb.Run {
	return &pb.Run{
		Id: t.RunID, Task: t.Name, Phase: string(t.Phase), Attempt: t.Attempt, Mode: string(t.Mode), Pool: t.Pool,
		Executor: string(t.Executor), ParentSpanId: t.ParentSpanID,
	}
}

func taskPlanFromProto(t *pb.PlannedTask) v1alpha1.TaskPlan {
	return v1alpha1.TaskPlan{
		Name: t.GetName(), Phase: v1alpha1.Phase(t.GetPhase()), Mode: v1alpha1.Mode(t.GetMode()), Missing: t.GetMissing(),
		Enforced: t.GetEnforced(), Executor: v1alpha1.Executor(t.GetExecutor()), Pool: t.GetPool(),
		After: convert[string](t.GetAfter()), Timeout: duration(t.GetTimeout()), Retries: t.GetRetries(),
		RetryDelay: duration(t.GetRetryDelay()), CancelOnSuperseded: t.GetCancelOnSuperseded(),
		Attached: t.GetAttached(), Needs: t.GetNeeds(), TimeoutCoversRetries: t.GetTimeoutCoversRetries(),
		Irreversible: t.GetIrreversible(), Generation: t.GetGeneration(), Approval: approvalFromProto(t.GetApproval()),
		Definition: t.GetDefinition(), InApply: t.GetInApply(),
	}
}

func approvalFromProto(a *pb.Approval) *v1alpha1.ApprovalTask {
	if a == nil {
		return nil
	}
	return &v1alpha1.ApprovalTask{
		Count: a.GetCount(), Groups: convert[string](a.GetGroups()), NotDeployer: a.GetNotDeployer(),
	}
}

func inheritedToProto(a attempt) *pb.Inherited {
	return &pb.Inherited{
		Release: &pb.Release{Name: a.release.GetName(), Uid: a.release.GetUid(), Number: a.release.GetNumber()},
		Run:     runToProto(a.TaskStatus), State: string(a.State), Timeout: durationpb.New(a.Timeout.Duration),
		Deadline: microToProto(a.Deadline), RequestedAt: microToProto(a.RequestedAt), Withdrawn: a.Withdrawn,
		Lock: a.Lock, Dismissed: a.dismissed,
	}
}

func inheritedFromProto(i *pb.Inherited) v1alpha1.InheritedTask {
	run := i.GetRun()
	return v1alpha1.InheritedTask{
		Release: i.GetRelease().GetName(), ReleaseUID: types.UID(i.GetRelease().GetUid()),
		ReleaseNumber: i.GetRelease().GetNumber(), Dismissed: i.GetDismissed(),
		TaskStatus: v1alpha1.TaskStatus{
			TaskPlan: v1alpha1.TaskPlan{
				Name: run.GetTask(), Phase: v1alpha1.Phase(run.GetPhase()), Mode: v1alpha1.Mode(run.GetMode()),
				Executor: v1alpha1.Executor(run.GetExecutor()), Pool: run.GetPool(), Timeout: duration(i.GetTimeout()),
			},
			State: v1alpha1.TaskState(i.GetState()), Attempt: run.GetAttempt(), RunID: run.GetId(),
			ParentSpanID: run.GetParentSpanId(), Lock: i.GetLock(),
			RequestedAt: microFromProto(i.GetRequestedAt()), Deadline: microFromProto(i.GetDeadline()),
			Withdrawn: i.GetWithdrawn(),
		},
	}
}

func limitsFromProto(l *pb.Limits) v1alpha1.Limits {
	return v1alpha1.Limits{
		MissingTask: duration(l.GetMissingTask()), Queue: duration(l.GetQueue()), Grace: duration(l.GetGrace()),
		Deploy: duration(l.GetDeploy()), Pause: duration(l.GetPause()),
	}
}

// ActionToProto returns an action as a fact carries it.
func ActionToProto(a v1alpha1.Action) *pb.Action {
	return &pb.Action{
		Type: string(a.Type), Actor: a.Actor, Reason: a.Reason, Task: a.Task, Enforced: a.Enforced,
		NextUntil: secondsToProto(a.NextUntil), Group: a.Group, Restore: a.Restore,
		Steps: a.Steps, Images: a.Images, Policy: a.Policy,
	}
}

func actionFromProto(a *pb.Action) v1alpha1.Action {
	return v1alpha1.Action{
		Type: v1alpha1.ActionType(a.GetType()), Actor: a.GetActor(), Reason: a.GetReason(), Task: a.GetTask(),
		Enforced: a.GetEnforced(), Policy: a.GetPolicy(), NextUntil: secondsFromProto(a.GetNextUntil()),
	}
}

// MemberFromProto returns a member as a Release lists it.
func MemberFromProto(m *pb.Member) v1alpha1.Member {
	return v1alpha1.Member{
		Workload: m.GetWorkload(), Release: m.GetRelease(), Carried: m.GetCarried(), Exempt: m.GetExempt(),
		Images: convert[string](m.GetImages()), NewImages: convert[string](m.GetNewImages()),
	}
}

func jobsFromProto(jobs []*pb.AwaitedJob) (to []v1alpha1.AwaitedJob) {
	for _, job := range jobs {
		to = append(to, v1alpha1.AwaitedJob{Name: job.GetName(), UID: types.UID(job.GetUid())})
	}
	return to
}

func blockerFromProto(b *pb.Blocker) v1alpha1.Blocker {
	return v1alpha1.Blocker{
		Reason: b.GetReason(), Message: b.GetMessage(), Failed: b.GetFailed(), Workload: b.GetWorkload(),
	}
}

func rolledBackFromProto(r *pb.RolledBack) v1alpha1.RolledBack {
	return v1alpha1.RolledBack{
		Release: r.GetRelease(), Message: r.GetMessage(), Task: r.GetTask(), Enforced: r.GetEnforced(),
		Dismissed: r.GetDismissed(),
	}
}
