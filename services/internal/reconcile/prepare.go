package reconcile

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/decide"
	"github.com/bookend-dev/bookend/services/internal/plan"
	"github.com/bookend-dev/bookend/services/internal/taskpod"
	"github.com/bookend-dev/bookend/services/internal/text"
)

// requestDue gets each due task ready, and offers it.
func (p *pass) requestDue(ctx context.Context, d *draft) error {
	for _, due := range decide.Due(d.Release, time.Now()) {
		planned, err := p.plan(ctx)
		if err != nil {
			return err
		}
		prepared := &pb.Prepared{RunId: due.RunID, Problem: "its definition is gone"}
		if def, found := planned.Definition(due.Phase, due.Name); found && def.Executor() == due.Executor {
			if prepared, err = p.prepare(ctx, d.Release, due.RunID, def); err != nil {
				return err
			}
		}
		d.apply(&pb.Fact{Kind: &pb.Fact_Prepared{Prepared: prepared}})
	}
	return nil
}

func (p *pass) prepare(ctx context.Context, rel *v1alpha1.Release, runID string, def plan.Definition) (*pb.Prepared, error) {
	request := &pb.Request{DefinitionKind: def.Kind, LogTail: def.LogTail}
	prepared := &pb.Prepared{RunId: runID, Request: request, Problem: text.Message(def.Problem)}
	if def.Problem != "" {
		return prepared, nil
	}
	if def.Metric != nil {
		request.Metric = metricRequest(def.Metric, rel.Namespace)
	}
	if def.Exec != nil {
		request.Program, request.Args = def.Exec.Command[0], def.Exec.Command[1:]
	}
	if def.Job == nil {
		return prepared, nil
	}
	request.PodTemplate = runID
	if def.Job.FromWorkload != nil {
		request.Container = def.Job.FromWorkload.Container
	}
	pod, err := taskpod.Make(def.Job, p.template(&rel.Status))
	if err == nil {
		if err = p.storePod(ctx, rel, runID, pod); err != nil && !apierrors.IsInvalid(err) && !apierrors.IsForbidden(err) {
			return nil, err
		}
	}
	if err != nil {
		prepared.Problem = text.Message(err.Error())
	}
	return prepared, nil
}

const defaultMetricInterval = 10 * time.Second

func metricRequest(m *v1alpha1.MetricTask, namespace string) *pb.Metric {
	return &pb.Metric{
		Url: m.URL, Query: m.Query, Min: m.Min, Max: m.Max, Exclusive: m.Exclusive, InsecureSkipVerify: m.InsecureSkipVerify,
		Secret: m.Secret, SecretNamespace: cmp.Or(m.SecretNamespace, namespace),
		Sustain:  durationpb.New(ptr.Deref(m.For, metav1.Duration{}).Duration),
		Interval: durationpb.New(ptr.Deref(m.Interval, metav1.Duration{Duration: defaultMetricInterval}).Duration),
	}
}

// storePod keeps the pod in the cluster, so that no environment value travels in a request.
func (p *pass) storePod(ctx context.Context, rel *v1alpha1.Release, runID string, pod *corev1.PodTemplateSpec) error {
	stored := &corev1.PodTemplate{Template: *pod, ObjectMeta: metav1.ObjectMeta{
		Namespace: rel.Namespace, Name: runID, Labels: map[string]string{v1alpha1.RunLabel: runID},
		OwnerReferences: []metav1.OwnerReference{{APIVersion: v1alpha1.GroupVersion.String(), Kind: "Release", Name: rel.Name, UID: rel.UID}},
	}}
	err := p.Client.Create(ctx, stored)
	if apierrors.IsAlreadyExists(err) {
		err = p.Client.Update(ctx, stored)
	}
	if err != nil {
		return fmt.Errorf("store the task's pod: %w", err)
	}
	return nil
}
