package app

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Apps are those of one namespace.
type Apps []v1alpha1.App

// Of returns the name of the workload's app, or nothing. Its own annotation counts before any selector.
func (all Apps) Of(w workload.Workload) (string, error) {
	if named := namedBy(w); named != "" {
		return named, nil
	}
	var selecting []string
	for i := range all {
		if selects(&all[i], w) {
			selecting = append(selecting, all[i].Name)
		}
	}
	slices.Sort(selecting)
	if len(selecting) > 1 {
		return "", fmt.Errorf("the Apps %s select it, and it can be in only one: narrow a selector, or set %s",
			strings.Join(selecting, " and "), v1alpha1.AppAnnotation)
	}
	return strings.Join(selecting, ""), nil
}

// SettingsOf returns what the workload's annotations say, with its app and what it takes from that.
func (all Apps) SettingsOf(w workload.Workload) plan.Settings {
	s := plan.ReadSettings(w.Object().GetAnnotations())
	if namedBy(w) == "" {
		var err error
		s.App, err = all.Of(w)
		s.Selected, s.Err = s.App != "", errors.Join(s.Err, err)
	}
	if at := slices.IndexFunc(all, func(a v1alpha1.App) bool { return a.Name == s.App }); at >= 0 {
		return s.InApp(From(&all[at]).Settings)
	}
	return s
}

func namedBy(w workload.Workload) string {
	return strings.ToLower(strings.TrimSpace(w.Object().GetAnnotations()[v1alpha1.AppAnnotation]))
}

func selectorOf(a *v1alpha1.App) (labels.Selector, error) {
	selector, err := metav1.LabelSelectorAsSelector(a.Spec.Selector)
	if err != nil {
		return labels.Nothing(), fmt.Errorf("spec.selector: %w", err)
	}
	return selector, nil
}

// selects is false for an App that is nil, and for a workload that names its own.
func selects(a *v1alpha1.App, w workload.Workload) bool {
	if a == nil || namedBy(w) != "" {
		return false
	}
	// The App's own settings have the error.
	selector, _ := selectorOf(a)
	return selector.Matches(labels.Set(w.Object().GetLabels()))
}

// dataStore matches the images of the databases and brokers that charts bring with them.
var dataStore = regexp.MustCompile(`(^|/)(postgres(ql)?|postgis|pgbouncer|mysql|mariadb|mongo(db)?|redis|valkey|` +
	`cassandra|cockroach|clickhouse(-server)?|kafka|zookeeper|rabbitmq|elasticsearch|opensearch|minio)$`)

// Warnings says what is probably wrong with the workloads that an App selects.
func (all Apps) Warnings(a *v1alpha1.App, workloads []workload.Workload) (warnings []string) {
	var stores, shared []workload.Workload
	for _, w := range workloads {
		if !selects(a, w) {
			continue
		}
		if slices.ContainsFunc(all, func(other v1alpha1.App) bool { return other.Name != a.Name && selects(&other, w) }) {
			shared = append(shared, w)
		}
		if len(a.Spec.Pre)+len(a.Spec.Mid) > 0 && isDataStore(w) {
			stores = append(stores, w)
		}
	}
	return slices.Concat(
		warnOf(shared, "another App also selects %s, and a workload that two select gets no new template"),
		warnOf(stores, "App "+a.Name+" selects %s, which its tasks may need: a member starts no pod before those have "+
			"passed, so leave a database out of the selector"))
}

func isDataStore(w workload.Workload) bool {
	return w.Template() != nil && slices.ContainsFunc(w.Template().Spec.Containers, func(c corev1.Container) bool {
		return dataStore.MatchString(repository(c.Image))
	})
}

// LateWarnings names the workloads that are written before the App selects them. before is nil for an App that is new.
func LateWarnings(a, before *v1alpha1.App, workloads []workload.Workload) []string {
	late := slices.DeleteFunc(slices.Clone(workloads), func(w workload.Workload) bool {
		return !selects(a, w) || selects(before, w)
	})
	return warnOf(late, "App "+a.Name+" comes after %s, so it holds nothing until their next change: "+
		"to have its tasks run now, apply it before the workloads")
}

// maxNamed bounds how many workloads a warning names.
const maxNamed = 3

func warnOf(workloads []workload.Workload, format string) []string {
	var names []string
	for _, w := range workloads {
		names = append(names, workload.KeyOf(w).String())
	}
	slices.Sort(names)
	if len(names) > maxNamed {
		names = append(names[:maxNamed], fmt.Sprintf("%d more", len(names)-maxNamed))
	}
	if len(names) == 0 {
		return nil
	}
	return []string{fmt.Sprintf(format, strings.Join(names, ", "))}
}
