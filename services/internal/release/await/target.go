// Package await has the rules of the `wait` executor: when an object is as a task asks, and when it never can be.
package await

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
	"github.com/bookend-dev/bookend/services/internal/workload/kinds"
)

// What a workload is waited for.
const (
	untilReady     = "Ready"
	untilReleased  = "Released"
	untilCondition = "Condition"
)

// Target is one entry of wait.for, read.
type Target struct {
	schema.GroupVersionKind
	Name string
	// Selector is set in place of a name.
	Selector labels.Selector
	// HasReleases is set for a workload or an App.
	HasReleases bool
	Released    bool
	// Condition has no type if the target is to be ready or released.
	Condition metav1.Condition
}

var (
	jobKind = schema.GroupVersionKind{Group: "batch", Version: "v1", Kind: "Job"}
	podKind = schema.GroupVersionKind{Version: "v1", Kind: "Pod"}
)

var withoutConditions = []string{workload.KindApp, workload.KindStatefulSet, workload.KindDaemonSet}

// Parse reads an entry. An error starts with the name of the field that is wrong.
func Parse(entry v1alpha1.WaitFor) (t Target, err error) {
	t.Name, t.Released = strings.TrimSpace(entry.Name), entry.Released
	if err := t.readKind(strings.TrimSpace(entry.APIVersion), strings.TrimSpace(entry.Kind)); err != nil {
		return t, err
	}
	if t.Condition, err = parseCondition(entry.Condition); err != nil {
		return t, err
	}
	if entry.Selector != nil {
		return t, t.readSelector(entry.Selector)
	}
	switch isApp := t.HasReleases && t.Kind == workload.KindApp; {
	case t.Released && !t.HasReleases:
		return t, fmt.Errorf("released: a %s has no releases", t.Kind)
	case t.Group == "" && slices.Contains([]string{"Secret", "ConfigMap"}, t.Kind):
		return t, fmt.Errorf("kind: a %s has no conditions, so it is never ready", t.Kind)
	case t.HasReleases && t.Condition.Type != "" && slices.Contains(withoutConditions, t.Kind):
		return t, fmt.Errorf("condition: the kind %s has none; leave it out to wait until it is ready", t.Kind)
	case isApp:
		t.Released = true
	}
	return t, nil
}

func (t *Target) readSelector(selector *metav1.LabelSelector) (err error) {
	t.Selector, err = metav1.LabelSelectorAsSelector(selector)
	switch {
	case err != nil:
		return fmt.Errorf("selector: %w", err)
	case t.Selector.Empty():
		return errors.New("selector: it is empty, and would select every Job")
	case t.GroupVersionKind != jobKind || t.Released || t.Condition.Type != "":
		return errors.New("selector: it is only for Jobs, which then have to complete; give any other object's name")
	}
	return nil
}

func (t *Target) readKind(apiVersion, kind string) error {
	version, err := schema.ParseGroupVersion(apiVersion)
	if err != nil {
		return fmt.Errorf("apiVersion: %q is not like batch/v1", apiVersion)
	}
	// A kind with a dot has its group, as kubectl writes it. Another group may have a kind of the same name.
	name, group, _ := strings.Cut(kind, ".")
	known, hasReleases := knownKind(name)
	if !known.Empty() && cmp.Or(version.Group, group, known.Group) == known.Group {
		t.GroupVersionKind, t.HasReleases = known, hasReleases
		return nil
	}
	if apiVersion == "" {
		return fmt.Errorf("apiVersion: it is needed for a %s, which is no workload, App, Job or Pod", kind)
	}
	t.GroupVersionKind = version.WithKind(name)
	return nil
}

func knownKind(typed string) (_ schema.GroupVersionKind, hasReleases bool) {
	switch name, err := kinds.Parse(typed); {
	case name == workload.KindApp:
		return v1alpha1.GroupVersion.WithKind(name), true
	case err == nil:
		return kinds.Named(name).GroupVersionKind, true
	}
	return map[string]schema.GroupVersionKind{
		"job": jobKind, "pod": podKind,
	}[strings.TrimSuffix(strings.ToLower(typed), "s")], false
}

func parseCondition(typed string) (metav1.Condition, error) {
	name, typedStatus, hasStatus := strings.Cut(typed, "=")
	c := metav1.Condition{Type: strings.TrimSpace(name), Status: metav1.ConditionTrue}
	status := strings.ToLower(strings.TrimSpace(typedStatus))
	if status == "false" {
		c.Status = metav1.ConditionFalse
	}
	if typed != "" && (c.Type == "" || hasStatus && status != "true" && status != "false") {
		return c, fmt.Errorf("condition: %q is not like Available or Degraded=False", typed)
	}
	return c, nil
}

// Key returns the target as a workload of this namespace.
func (t Target) Key(namespace string) workload.Key {
	return workload.Key{Namespace: namespace, Kind: t.Kind, Name: t.Name}
}

func (t Target) String() string {
	if t.Selector != nil {
		return "the release's Job with " + t.Selector.String()
	}
	return t.Key("").String()
}

func (t Target) until() string {
	switch {
	case t.Released:
		return untilReleased
	case t.Condition.Type != "":
		return untilCondition
	}
	return untilReady
}

// Describe says what the target has to be.
func (t Target) Describe() string {
	switch t.until() {
	case untilReleased:
		return t.String() + " is released"
	case untilCondition:
		return fmt.Sprintf("%s has the condition %s=%s", t, t.Condition.Type, t.Condition.Status)
	}
	if t.Selector != nil {
		return t.String() + " is complete"
	}
	return t.String() + " is ready"
}
