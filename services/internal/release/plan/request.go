package plan

import (
	"cmp"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/taskpod"
)

const defaultMetricInterval = 10 * time.Second

// request returns what a runner needs, and for a Job its pod.
func (p *Plan) request(
	def Definition, due decide.DueTask, params map[string]string, from Source,
) (request *pb.Request, pod *taskpod.Pod, err error) {
	request = &pb.Request{DefinitionKind: def.Kind, LogTail: def.LogTail, Params: params}
	switch {
	case def.Metric != nil:
		request.Metric = metricRequest(def.Metric, p.catalog.Namespace.Name)
	case def.Exec != nil:
		request.Program, request.Args = def.Exec.Command[0], def.Exec.Command[1:]
	case def.Job != nil:
		request.PodTemplate = due.RunID
		ttl := ptr.Deref(def.Job.TTLSecondsAfterFinished, int32(decide.DefaultJobTTL/time.Second))
		request.JobTtl = &durationpb.Duration{Seconds: int64(ttl)}
		if def.Timeout == nil {
			request.StartTimeout = durationpb.New(defaultJobStart)
		}
		if def.Job.FromWorkload != nil {
			request.Container = def.Job.FromWorkload.Container
		}
		if from.Member != nil {
			request.Images = decide.ImagesToProto(from.Member.Spec.Template.Images)
			request.PreviousImages = decide.ImagesToProto(from.Member.Status.PreviousImages)
		}
		if pod, err = taskpod.Make(def.Job, from.Template, due.Release.Status.PodHash); err == nil {
			taskpod.PrependEnv(&pod.Spec, paramsAsEnv(params))
		}
	}
	return request, pod, err
}

func metricRequest(m *v1alpha1.MetricTask, namespace string) *pb.Metric {
	var headers []*pb.Header
	for _, h := range m.Headers {
		from := ptr.Deref(h.ValueFrom, v1alpha1.SecretKey{})
		// Every subscriber can read a request, so the runner takes a value from the definition.
		headers = append(headers, &pb.Header{Name: h.Name, Secret: from.Secret, Key: from.Key})
	}
	return &pb.Metric{
		Headers: headers,
		Url:     m.URL, Query: m.Query, Min: m.Min, Max: m.Max, Exclusive: m.Exclusive,
		InsecureSkipVerify: m.InsecureSkipVerify, Secret: m.Secret, SecretNamespace: cmp.Or(m.SecretNamespace, namespace),
		Sustain:  durationpb.New(ptr.Deref(m.For, metav1.Duration{}).Duration),
		Interval: durationpb.New(ptr.Deref(m.Interval, metav1.Duration{Duration: defaultMetricInterval}).Duration),
	}
}
