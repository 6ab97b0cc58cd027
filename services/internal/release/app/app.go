// Package app describes workloads that are released together.
package app

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// App is an app as it is now defined.
type App struct {
	// Owner is the object that defines it. Its Releases go with that.
	Owner    metav1.OwnerReference
	Settings plan.Settings
	// Expected members must exist before the post tasks start.
	Expected []Member
	// Versioned is set if Version is that of every release. Otherwise each member brings its own.
	Versioned bool
	Version   string
	// ListedIn, if set, names the object in which a member and its version must be listed before it may join.
	ListedIn string
}

// Member is how a workload appears in an app.
type Member struct {
	App, Name string
	// Version, in an expected member, is empty if any will do.
	Version string
}

// Is reports whether a workload is this expected member.
func (m Member) Is(have Member) bool {
	return strings.EqualFold(m.Name, have.Name) && (m.Version == "" || strings.EqualFold(m.Version, have.Version))
}

// Admits reports whether the workload may join.
func (a *App) Admits(have Member) bool {
	return a.ListedIn == "" || slices.ContainsFunc(a.Expected, func(m Member) bool { return m.Is(have) })
}

// From reads an App object.
func From(obj *v1alpha1.App) *App {
	a := &App{
		Owner: metav1.OwnerReference{
			APIVersion: v1alpha1.GroupVersion.String(), Kind: workload.KindApp, Name: obj.Name, UID: obj.UID,
		},
	}
	own := plan.ReadSettings(obj.Annotations)
	a.Settings = plan.Settings{Labels: obj.Labels, Params: own.Params, Choices: own.Choices}
	_, selectorErr := selectorOf(obj)
	if err := errors.Join(own.Err, selectorErr, workload.Unreadable(obj)); err != nil {
		a.Settings.Err = fmt.Errorf("in App %s: %w", obj.Name, err)
	}
	lists := obj.Spec.Lists()
	for _, phase := range slices.SortedFunc(maps.Keys(lists), release.ComparePhases) {
		if err := a.Settings.AddList(phase, strings.Join(lists[phase], ",")); err != nil {
			a.Settings.Err = errors.Join(a.Settings.Err, fmt.Errorf("the %s list of App %s: %w", phase, obj.Name, err))
		}
	}
	for _, typed := range obj.Spec.Workloads {
		// It may be written with its kind.
		a.Expected = append(a.Expected, Member{Name: strings.TrimSpace(typed[strings.LastIndex(typed, "/")+1:])})
	}
	return a
}
