package forward

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"time"

	cloudevents "github.com/cloudevents/sdk-go/v2/event"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
)

// The CDEvents SDK compiles every schema when a program starts, so only the tests use it, to check these types.
type cdEvent struct {
	Context struct {
		SpecVersion string    `json:"specversion"`
		ID          string    `json:"id"`
		Source      string    `json:"source"`
		Type        string    `json:"type"`
		Timestamp   time.Time `json:"timestamp"`
	} `json:"context"`
	Subject struct {
		ID      string    `json:"id"`
		Content cdContent `json:"content"`
	} `json:"subject"`
}

type cdContent struct {
	PipelineName string      `json:"pipelineName,omitempty"`
	URI          string      `json:"uri,omitempty"`
	TaskName     string      `json:"taskName,omitempty"`
	PipelineRun  cdReference `json:"pipelineRun,omitzero"`
	Outcome      string      `json:"outcome,omitempty"`
	Errors       string      `json:"errors,omitempty"`
	Environment  cdReference `json:"environment,omitzero"`
	ArtifactID   string      `json:"artifactId,omitempty"`
}

type cdReference struct {
	ID string `json:"id"`
}

// asCDEvent returns the event as a CDEvent 0.5.1 in a CloudEvent. Where CDEvents has no type for it, it returns body.
func asCDEvent(e event.Event, body []byte) ([]byte, error) {
	var cd cdEvent
	var kind string
	kind, cd.Subject.ID, cd.Subject.Content = translate(e)
	if kind == "" {
		return body, nil
	}
	c := &cd.Context
	c.SpecVersion, c.Type = "0.5.1", "dev.cdevents."+kind+".0.3.0"
	c.ID, c.Source, c.Timestamp = e.ID, "/bookend/"+e.Subject.Cluster, e.Time
	ce := cloudevents.New()
	ce.SetID(c.ID)
	ce.SetSource(c.Source)
	ce.SetType(c.Type)
	ce.SetSubject(cd.Subject.ID)
	ce.SetTime(e.Time)
	ce.SetExtension("traceparent", e.TraceParent)
	if err := ce.SetData(cloudevents.ApplicationJSON, cd); err != nil {
		return nil, err
	}
	return json.Marshal(ce)
}

func translate(e event.Event) (kind, id string, content cdContent) {
	d, release, s := e.Data, e.Data.GetRelease(), e.Subject
	service := s.Namespace + "/" + s.Kind + "/" + s.Name
	pipeline := cdContent{
		PipelineName: service,
		URI:          "bookend://" + s.Cluster + "/namespaces/" + s.Namespace + "/releases/" + release.GetName(),
	}
	task := cdContent{TaskName: d.GetRun().GetTask(), PipelineRun: cdReference{release.GetUid()}}
	environment := cdContent{Environment: cdReference{s.Cluster + "/" + s.Namespace}}
	switch t := e.Type(); {
	case t == subject.ReleaseStarted || t == subject.ReleaseRetried:
		return "pipelinerun.started", release.GetUid(), pipeline
	case t == subject.ReleaseSucceeded:
		return "pipelinerun.finished", release.GetUid(), pipeline.ended(event.Succeeded, "")
	case t == subject.ReleaseFailed:
		return "pipelinerun.finished", release.GetUid(), pipeline.ended(event.Failed, d.GetMessage())
	case t == subject.ReleaseSuperseded && d.GetDuration() != nil:
		return "pipelinerun.finished", release.GetUid(), pipeline.ended(event.Cancelled, d.GetMessage())
	case t == subject.TaskStarted || t == subject.TaskAwaiting:
		return "taskrun.started", d.GetRun().GetId(), task
	case t == subject.TaskRecorded && d.GetResult() != nil:
		return "taskrun.finished", d.GetRun().GetId(), task.ended(d.GetResult().GetOutcome(), d.GetResult().GetMessage())
	case t == subject.WorkloadDeleted:
		return "service.removed", service, environment
	case t != subject.ReleaseLive || len(release.GetImages()) == 0:
		return "", "", content
	}
	environment.ArtifactID = packageURL(release.GetImages()[0].GetImage())
	switch {
	case slices.Contains(release.GetCauses(), string(v1alpha1.CauseInstall)):
		return "service.deployed", service, environment
	case slices.Contains(release.GetCauses(), string(v1alpha1.CauseRollback)):
		return "service.rolledback", service, environment
	}
	return "service.upgraded", service, environment
}

func (c cdContent) ended(outcome, message string) cdContent {
	switch outcome {
	case event.Succeeded:
		c.Outcome, message = "success", ""
	case event.Failed:
		c.Outcome = "failure"
	case event.Cancelled, event.Skipped:
		c.Outcome = "cancel"
	default:
		c.Outcome = "error"
	}
	c.Errors = message
	return c
}

// packageURL writes an image reference as a purl of type oci.
func packageURL(image string) string {
	repository, digest, pinned := strings.Cut(image, "@")
	repository = withRegistry(repository)
	slash := strings.LastIndex(repository, "/") + 1
	name, tag, tagged := strings.Cut(repository[slash:], ":")
	qualifiers := url.Values{"repository_url": {repository[:slash] + name}}
	if tagged {
		qualifiers.Set("tag", tag)
	}
	purl := "pkg:oci/" + url.QueryEscape(name)
	if pinned {
		purl += "@" + url.QueryEscape(digest)
	}
	return purl + "?" + qualifiers.Encode()
}

// withRegistry completes a name as a container runtime does.
func withRegistry(image string) string {
	switch first, _, hasPath := strings.Cut(image, "/"); {
	case !hasPath:
		return "docker.io/library/" + image
	case first != "localhost" && !strings.ContainsAny(first, ".:"):
		return "docker.io/" + image
	}
	return image
}
