package plan

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/param"
	"github.com/bookend-dev/bookend/services/internal/release/text"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// The limits on what one release runs.
const (
	MaxTasksPerPhase   = 32
	MaxTasksPerRelease = 128
	maxVersionLength   = 253
)

// The years that a commit can be from.
const (
	firstCommitYear = 1970
	lastCommitYear  = 9999
)

// Settings are a workload's bookend.dev annotations, read.
type Settings struct {
	// Lists are in the order of their phases' names.
	Lists []List
	Choices
	Version       string
	Commit        string
	CommitTime    time.Time
	DeployTimeout time.Duration
	App           string
	// Selected is set if the workload is in the App by its selector.
	Selected bool
	Params   param.Settings
	// Labels are an App's own.
	Labels map[string]string
	// AppGrace is set if the app need not exist. It is how long to wait for it all the same.
	AppGrace *time.Duration
	// Mode, if set, replaces the watcher's.
	Mode v1alpha1.Mode
	// Err says what could not be read.
	Err error
	// Ignored says which values were passed over, because they only inform and cannot be right.
	Ignored []string
	// Unknown are keys with Bookend's prefix that mean nothing to it.
	Unknown []string
	// AppParams are those of the workload's App.
	AppParams param.Settings
}

// List is the tasks that a workload names for one phase.
type List struct {
	Phase   v1alpha1.Phase
	Entries []Entry
}

// Entry is one name in a list, with the mode that follows it, if any.
type Entry struct {
	Name string
	Mode v1alpha1.Mode
	// Attached is set for a ClusterTask that joins by itself.
	Attached bool
	// Definition is set for a task that is not looked up by its name, and Needs for such a one that is missing.
	Definition *Definition
	Needs      string
}

// ReadSettings returns what it could read. Its Err has an error for each annotation that it could not.
func ReadSettings(annotations map[string]string) Settings {
	var s Settings
	s.Params, s.Err = param.Read(annotations)
	errs := []error{s.Err}
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		if !strings.HasPrefix(key, v1alpha1.Prefix) || param.IsKey(key) {
			continue
		}
		if err := s.read(key, strings.TrimSpace(annotations[key])); err != nil {
			errs = append(errs, fmt.Errorf("annotation %s: %w", key, err))
		}
	}
	s.Err = errors.Join(errs...)
	return s
}

func (s *Settings) read(key, value string) (err error) {
	switch key {
	case v1alpha1.RollbackAnnotation, v1alpha1.DoneAfterAnnotation, v1alpha1.MaxRestartsAnnotation:
		return s.Read(key, value)
	case v1alpha1.VersionAnnotation:
		if len(value) > maxVersionLength {
			return fmt.Errorf("is longer than %d bytes", maxVersionLength)
		}
		s.Version = value
	case v1alpha1.AppAnnotation:
		s.App = strings.ToLower(value)
		if value != "" && len(validation.IsDNS1123Subdomain(s.App)) > 0 {
			s.App = ""
			return fmt.Errorf("%.80q is not the name of an App", value)
		}
	case v1alpha1.CommitAnnotation:
		s.Commit = strings.ToLower(value)
		if value != "" && !text.IsCommitHash(s.Commit) {
			s.Commit = ""
			s.Ignored = append(s.Ignored, fmt.Sprintf("annotation %s is ignored: %.80q is not 7 to 64 hex digits", key, value))
		}
	case v1alpha1.CommitTimeAnnotation:
		if s.CommitTime, err = time.Parse(time.RFC3339, value); err != nil {
			return fmt.Errorf("%.40q is not a time like 2026-03-01T12:00:00Z", value)
		}
		// An unset time in a pipeline often comes out as the year 1, and an event cannot carry all years.
		if year := s.CommitTime.UTC().Year(); year < firstCommitYear || year > lastCommitYear {
			s.CommitTime = time.Time{}
			s.Ignored = append(s.Ignored, fmt.Sprintf("annotation %s is ignored: %s is not the time of a commit", key, value))
		}
	case v1alpha1.DeployTimeoutAnnotation:
		s.DeployTimeout, err = time.ParseDuration(strings.ToLower(value))
		if err != nil || s.DeployTimeout <= 0 {
			return fmt.Errorf("%.40q is not a duration like 30m or 2h", value)
		}
	case v1alpha1.StatusAnnotation, v1alpha1.ReasonAnnotation, v1alpha1.HoldAnnotation, v1alpha1.StrategyAnnotation,
		v1alpha1.AwaitsAnnotation, v1alpha1.RolledBackAnnotation, v1alpha1.DeployersAnnotation,
		v1alpha1.OrphansAnnotation, v1alpha1.PassedAnnotation, workload.UnreadableAnnotation:
	default:
		phase := v1alpha1.Phase(strings.TrimPrefix(key, v1alpha1.Prefix))
		if !phase.Valid() {
			s.Unknown = append(s.Unknown, key)
			return nil
		}
		return s.AddList(phase, value)
	}
	return nil
}

// AddList reads a list of tasks as people write it.
func (s *Settings) AddList(phase v1alpha1.Phase, typed string) error {
	entries, err := readList(typed)
	if len(entries) > 0 {
		s.Lists = append(s.Lists, List{Phase: phase, Entries: entries})
	}
	return err
}

func readList(value string) ([]Entry, error) {
	parts := strings.Split(strings.ToLower(value), ":")
	for i := range parts {
		parts[i] = strings.TrimSpace(parts[i])
	}
	items := strings.FieldsFunc(strings.Join(parts, ":"), func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(items) > MaxTasksPerPhase {
		return nil, fmt.Errorf("lists %d tasks; the limit is %d for a phase", len(items), MaxTasksPerPhase)
	}
	var entries []Entry
	for _, item := range items {
		name, suffix, hasMode := strings.Cut(item, ":")
		if len(name) > validation.DNS1123SubdomainMaxLength {
			return nil, fmt.Errorf("the name %.40q… has %d characters; the limit is %d",
				name, len(name), validation.DNS1123SubdomainMaxLength)
		}
		if len(validation.IsDNS1123Subdomain(name)) > 0 {
			return nil, fmt.Errorf("%.80q is not a task's name; write a list like `backup, notify:non-blocking`", name)
		}
		entry := Entry{Name: name}
		if hasMode {
			var err error
			if entry.Mode, err = ParseMode(suffix); err != nil {
				return nil, fmt.Errorf("task %s: %w", name, err)
			}
		}
		if slices.ContainsFunc(entries, func(e Entry) bool { return e.Name == name }) {
			return nil, fmt.Errorf("lists task %s twice", name)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// ParseMode reads a mode in any letter case.
func ParseMode(typed string) (v1alpha1.Mode, error) {
	mode := v1alpha1.Mode(strings.ToLower(strings.TrimSpace(typed)))
	if !slices.Contains([]v1alpha1.Mode{v1alpha1.Blocking, v1alpha1.Advisory, v1alpha1.NonBlocking}, mode) {
		return "", fmt.Errorf("unknown mode %.40q: use blocking, advisory or non-blocking", typed)
	}
	return mode, nil
}

// RunsBesidePods reports whether any list but that of the mid phase has the task.
func (s Settings) RunsBesidePods(task string) bool {
	return slices.ContainsFunc(s.Lists, func(l List) bool {
		return l.Phase != v1alpha1.PhaseMid && slices.ContainsFunc(l.Entries, func(e Entry) bool { return e.Name == task })
	})
}
