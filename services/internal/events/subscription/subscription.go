// Package subscription says which events a Subscription or a ClusterSubscription gets, and what its status shows.
// It has no client.
package subscription

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/proto/event"
	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/proto/subscriber"
	"github.com/bookend-dev/bookend/services/internal/events/forward"
	"github.com/bookend-dev/bookend/services/internal/events/history"
	"github.com/bookend-dev/bookend/services/internal/release/condition"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Object is a subscription of either kind, since a Subscription's fields are among a ClusterSubscription's.
// Only a Subscription has a namespace.
type Object = v1alpha1.ClusterSubscription

// From returns a Subscription as an Object.
func From(s *v1alpha1.Subscription) *Object {
	return &Object{
		ObjectMeta: s.ObjectMeta, Spec: v1alpha1.ClusterSubscriptionSpec{SubscriptionSpec: s.Spec}, Status: s.Status,
	}
}

// Name is like shop/chat, or for a ClusterSubscription like chat.
func Name(s *Object) string { return strings.TrimPrefix(s.Namespace+"/"+s.Name, "/") }

// SecretNamespace returns where the subscription's Secrets are.
func SecretNamespace(s *Object) string { return cmp.Or(s.Namespace, s.Spec.SecretNamespace) }

// Layout returns what its requests look like.
func Layout(s *Object) forward.Layout {
	return forward.Layout{Format: s.Spec.Format, Body: s.Spec.Body}
}

// chatEvents are what a chat gets unless it names others. With every event, it would get dozens for each release.
// Of the waits it gets only that for a window.
var chatEvents = []string{
	string(subject.ReleaseFailed), string(subject.ReleaseSucceeded), string(subject.ReleaseEndangered),
	string(subject.TaskAwaiting), string(subject.ReleaseWaiting),
}

// Selection is the events that one subscription gets.
type Selection struct {
	query  history.Query
	layout forward.Layout
	// windowsOnly is set if the only wait that it gets is that for a window.
	windowsOnly           bool
	workloads, namespaces labels.Selector
	// when is nil if there is no condition.
	when func(event.Event) (bool, error)
}

// Select reads a subscription to the events of this cluster. An error names the field that is wrong.
func Select(s *Object, cluster string) (_ *Selection, err error) {
	if err := workload.Unreadable(s); err != nil {
		return nil, err
	}
	selection := &Selection{query: history.Query{Cluster: cluster, Namespace: s.Namespace}, layout: Layout(s)}
	if selection.query.Types, err = history.ParseTypes(s.Spec.Events); err != nil {
		return nil, fmt.Errorf("spec.events: %w", err)
	}
	switch listsNone := len(selection.query.Types) == 0; {
	case selection.layout.IsCommitStatus() && !listsNone:
		return nil, errors.New("spec.events: a commit status takes no list, which could leave it pending for ever")
	case selection.layout.IsCommitStatus():
		selection.query.Types = forward.CommitEvents
	case selection.layout.IsChat() && listsNone:
		selection.query.Types, selection.windowsOnly = chatEvents, true
	}
	if _, err := forward.NewEndpoint(s.Spec.URL, selection.layout); err != nil && s.Spec.URL != "" {
		return nil, fmt.Errorf("spec.url: %w", err)
	}
	if selection.workloads, err = selector(s.Spec.WorkloadSelector); err != nil {
		return nil, fmt.Errorf("spec.workloadSelector: %w", err)
	}
	if selection.namespaces, err = selector(s.Spec.NamespaceSelector); err != nil {
		return nil, fmt.Errorf("spec.namespaceSelector: %w", err)
	}
	if strings.TrimSpace(s.Spec.When) != "" {
		if selection.when, err = condition.OnEvent(s.Spec.When); err != nil {
			return nil, fmt.Errorf("spec.when: %w", err)
		}
	}
	return selection, errors.Join(checkBody(s), checkSecrets(s))
}

func selector(s *metav1.LabelSelector) (labels.Selector, error) {
	return metav1.LabelSelectorAsSelector(cmp.Or(s, &metav1.LabelSelector{}))
}

// checkBody renders the body once, for an event that has nothing in it.
func checkBody(s *Object) error {
	layout := Layout(s)
	contentType := layout.ContentType()
	for _, h := range s.Spec.Headers {
		if strings.EqualFold(h.Name, "Content-Type") {
			contentType = cmp.Or(h.Value, "text/plain")
		}
	}
	if layout.Body == "" {
		return nil
	}
	body, err := layout.Render(subscriber.Message{}, contentType)
	if err == nil && strings.Contains(strings.ToLower(contentType), "json") && !json.Valid(body) {
		err = errors.New("it is not JSON: put each variable inside quotes, or set another Content-Type in spec.headers")
	}
	if err != nil {
		return fmt.Errorf("spec.body: %w", err)
	}
	return nil
}

func checkSecrets(s *Object) error {
	inHeader := slices.ContainsFunc(s.Spec.Headers, func(h v1alpha1.HTTPHeader) bool { return h.ValueFrom != nil })
	if usesSecret := inHeader || s.Spec.URLFrom != nil || s.Spec.SigningSecret != nil; usesSecret &&
		SecretNamespace(s) == "" {
		return errors.New("spec.secretNamespace: a ClusterSubscription that uses a Secret must say where that is")
	}
	return nil
}

// Filters returns the subjects of the consumer. None overlaps another, since NATS refuses that.
func (s *Selection) Filters() []string {
	var filters []string
	for _, name := range s.query.Types {
		if noun := subject.Type(name).Noun(); noun == name || !slices.Contains(s.query.Types, noun) {
			one := s.query
			one.Types = []string{name}
			filters = append(filters, one.Filter())
		}
	}
	if filters == nil {
		return []string{s.query.Filter()}
	}
	return slices.Compact(slices.Sorted(slices.Values(filters)))
}

// NeedsNamespace reports whether Matches looks at the labels of the event's namespace.
func (s *Selection) NeedsNamespace() bool { return !s.namespaces.Empty() }

// Matches reports whether the subscription gets the event. An error is that of its condition.
func (s *Selection) Matches(e event.Event, namespace labels.Set) (bool, error) {
	isOtherWait := s.windowsOnly && e.Type() == subject.ReleaseWaiting && e.Data.GetReason() != decide.WaitWindow
	selected := s.query.Matches(e) && !isOtherWait && s.namespaces.Matches(namespace) &&
		s.workloads.Matches(labels.Set(e.Data.GetWorkload().GetLabels()))
	if !selected || s.when == nil {
		return selected, nil
	}
	holds, err := s.when(e)
	if err != nil {
		return false, fmt.Errorf("spec.when: %w", err)
	}
	return holds, nil
}
