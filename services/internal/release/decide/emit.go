package decide

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// noPool stands in the subject of a task that no runner takes. No pool can have this name.
const noPool = "-"

func (d *draft) emit(t subject.Type, data *pb.Event) {
	data.Release = releaseToProto(d.rel, d.ReleaseStatus)
	span := ReleaseSpanID(data.GetRelease().GetUid(), d.Retries)
	if t == subject.ReleasePhaseStarted || t == subject.ReleasePhaseFinished {
		span = d.phaseSpanID(v1alpha1.Phase(data.GetPhase()))
	}
	d.append(workloadSubject(d.rel, d.ReleaseStatus, t, strconv.Itoa(int(d.rel.Spec.Number))), span, data)
}

func (d *draft) emitTask(t subject.Type, a attempt, data *pb.Event) {
	data.Release, data.Run = a.release, runToProto(a.TaskStatus)
	d.append(taskSubject(d.rel, d.ReleaseStatus, t, a), SpanID(a.RunID), data)
}

func (d *draft) append(s subject.Subject, span string, data *pb.Event) {
	d.Sequence++
	//nolint:gosec // No workload has four billion events.
	data.Sequence, data.Workload = uint32(d.Sequence), workloadToProto(d.rel, d.ReleaseStatus)
	data.Rules = Rules
	d.events = append(d.events, event.Event{
		ID:          fmt.Sprintf("%s-%d", d.rel.UID, d.Sequence),
		Subject:     s,
		Time:        d.now,
		TraceParent: traceParent(data.GetRelease().GetUid(), span),
		Data:        data,
	})
}

func workloadSubject(
	rel *v1alpha1.Release, s *v1alpha1.ReleaseStatus, t subject.Type, detail ...string,
) subject.Subject {
	return subject.Subject{
		Cluster: s.Cluster, Namespace: rel.Namespace, Kind: strings.ToLower(rel.Spec.Workload.Kind),
		Name: rel.Spec.Workload.Name,
		Type: t, Detail: detail,
	}
}

func taskSubject(rel *v1alpha1.Release, s *v1alpha1.ReleaseStatus, t subject.Type, a attempt) subject.Subject {
	return workloadSubject(rel, s, t, cmp.Or(a.Pool, noPool), a.Name, a.RunID)
}

// WithoutPool returns the subject on which to publish a request that is only history now, so that no runner takes it.
func WithoutPool(request subject.Subject) subject.Subject {
	request.Detail = append([]string{noPool}, request.Detail[1:]...)
	return request
}
