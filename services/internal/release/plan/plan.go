// Package plan works out which tasks a workload's releases run, from its annotations and the tasks' definitions.
package plan

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"google.golang.org/protobuf/types/known/durationpb"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	pb "github.com/bookend-dev/bookend/proto/bookend/v1"
	"github.com/bookend-dev/bookend/services/internal/release/apply"
	"github.com/bookend-dev/bookend/services/internal/release/decide"
	"github.com/bookend-dev/bookend/services/internal/release/param"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

const (
	defaultTimeout         = 5 * time.Minute
	defaultApprovalTimeout = 24 * time.Hour
	defaultRetryDelay      = 5 * time.Second
	// A migration that is stopped half done is worse than one that is waited for, so a Job gets longer once it runs.
	defaultJobStart, defaultJobRun = 5 * time.Minute, time.Hour
)

// Plan is what applies to one workload or app now.
type Plan struct {
	*pb.Plan
	Settings Settings
	// Origin is that of the workload, or of an app's members.
	Origin apply.Origin

	catalog     Catalog
	defaultMode v1alpha1.Mode
	definitions map[*pb.PlannedTask]Definition
	errs        []error
	// labels are the workload's or the App's own.
	labels map[string]string
	// members are an app's.
	members         []workload.Workload
	ofApp           bool
	namespaceParams param.Settings
}

func start(settings Settings, catalog Catalog, watcherMode v1alpha1.Mode) *Plan {
	p := &Plan{
		Plan: &pb.Plan{App: settings.App, Selected: settings.Selected}, Settings: settings, catalog: catalog,
		defaultMode: cmp.Or(settings.Mode, watcherMode), definitions: map[*pb.PlannedTask]Definition{},
		errs: []error{settings.Err}, labels: settings.Labels,
	}
	ns := catalog.Namespace
	var paramErr error
	if p.namespaceParams, paramErr = param.Read(ns.Annotations); paramErr != nil {
		p.errs = append(p.errs, fmt.Errorf("namespace %s: %w", ns.Name, paramErr))
	}
	if typed := cmp.Or(ns.Annotations[v1alpha1.ModeKey], ns.Labels[v1alpha1.ModeKey]); typed != "" {
		var err error
		if p.defaultMode, err = ParseMode(typed); err != nil {
			p.defaultMode = v1alpha1.Blocking
			p.errs = append(p.errs, fmt.Errorf("%s of namespace %s: %w", v1alpha1.ModeKey, ns.Name, err))
		}
	}
	return p
}

func (p *Plan) finish(lists []List, template *corev1.PodTemplateSpec) *Plan {
	for _, list := range lists {
		for _, entry := range list.Entries {
			p.add(list.Phase, entry, p.defaultMode, false)
		}
	}
	if err := errors.Join(append(p.errs, p.check(template))...); err != nil {
		p.Problem = strings.ReplaceAll(err.Error(), "\n", "; ")
		p.Tasks = p.Tasks[:min(len(p.Tasks), MaxTasksPerRelease)]
		return p
	}
	for _, t := range p.Tasks {
		t.After = p.allBefore(t)
	}
	return p
}

// allBefore names the tasks that one follows, itself or through others. A chain then keeps its order when a task in its
// middle does not run.
func (p *Plan) allBefore(t *pb.PlannedTask) []string {
	names := slices.Clone(t.GetAfter())
	for i := 0; i < len(names); i++ {
		for _, earlier := range p.find(t.GetPhase(), names[i]).GetAfter() {
			if !slices.Contains(names, earlier) {
				names = append(names, earlier)
			}
		}
	}
	return names
}

// Make returns the workload's plan. What is wrong with its settings is the plan's Problem.
func Make(w workload.Workload, settings Settings, catalog Catalog, watcherMode v1alpha1.Mode) *Plan {
	p := start(settings, catalog, watcherMode)
	p.labels, p.Origin, p.Recreates = w.Object().GetLabels(), apply.OriginOf(w.Object()), recreates(w)
	if workload.ReferenceOf(w) != nil && w.Template() != nil {
		p.Origin = apply.OriginOf(w.Object(), workload.TemplateHolder(w))
	}
	p.choose()
	attached := p.attach(func(v1alpha1.Phase) []map[string]string { return []map[string]string{w.Object().GetLabels()} })
	for _, list := range settings.Lists {
		if list.Phase.AtPause() {
			p.errs = append(p.errs, workload.CheckPause(w, list.Phase))
		}
		if list.Phase == v1alpha1.PhaseMid && !p.Recreates {
			p.errs = append(p.errs, errors.New("mid tasks run while no pod does, so they need a Deployment with the "+
				"strategy Recreate; set that, or list them as pre tasks"))
		}
	}
	return p.finish(slices.Concat(settings.Lists, attached), w.Template())
}

// recreates reports whether the workload is a Deployment whose user wants the strategy Recreate, pinned or not.
func recreates(w workload.Workload) bool {
	var saved workload.Strategy
	// A workload that is not pinned has nothing saved.
	_ = json.Unmarshal([]byte(w.Object().GetAnnotations()[v1alpha1.StrategyAnnotation]), &saved)
	return w.Kind() == workload.KindDeployment &&
		(w.Strategy().Type == workload.Recreate || saved.Type == workload.Recreate)
}

// choose fills in the choices that the workload leaves to its namespace and to the watcher.
func (p *Plan) choose() {
	ofNamespace, err := choicesOf(p.catalog.Namespace)
	c := p.Settings.or(ofNamespace).or(p.catalog.Defaults)
	p.Settings.Choices, p.errs = c, append(p.errs, err)
	p.RollbackAlways, p.MaxRestarts = c.Rollback == RollbackAlways, ptr.Deref(c.MaxRestarts, 0)
	p.Rollback = p.RollbackAlways || c.Rollback == RollbackAfterPost
}

// ForApp returns the plan of an app that has these workloads.
// ClusterTasks attach to the members. One for failures also attaches to the app, and runs once when that fails.
func ForApp(settings Settings, catalog Catalog, watcherMode v1alpha1.Mode, members ...workload.Workload) *Plan {
	p := start(settings, catalog, watcherMode)
	var objects []metav1.Object
	var memberLabels []map[string]string
	for _, member := range members {
		objects, memberLabels = append(objects, member.Object()), append(memberLabels, member.Object().GetLabels())
	}
	p.ofApp, p.Origin, p.Recreates = true, apply.OriginOf(objects...), slices.ContainsFunc(members, recreates)
	p.members = members
	hasMid := slices.ContainsFunc(settings.Lists, func(l List) bool { return l.Phase == v1alpha1.PhaseMid })
	if hasMid && len(members) > 0 && !p.Recreates {
		p.errs = append(p.errs, errors.New("mid tasks need a member that is a Deployment with the strategy Recreate; "+
			"give it one, or list them as pre tasks"))
	}
	attached := p.attach(func(phase v1alpha1.Phase) []map[string]string {
		if phase != v1alpha1.PhaseOnFailure {
			return nil
		}
		return memberLabels
	})
	return p.finish(slices.Concat(settings.Lists, attached), nil)
}

// attach adds the enforced ClusterTasks that match any of a phase's sets of labels, and returns the others that do.
func (p *Plan) attach(labelsFor func(v1alpha1.Phase) []map[string]string) []List {
	var attached []List
	for i := range p.catalog.ClusterTasks {
		t := &p.catalog.ClusterTasks[i]
		if t.Spec.Attach == nil {
			continue
		}
		phase, entry := t.Spec.Attach.Phase, Entry{Name: t.Name, Attached: true}
		switch joins, err := p.catalog.attaches(t.Spec.Attach, labelsFor(phase)); {
		case err != nil:
			p.errs = append(p.errs, fmt.Errorf("ClusterTask %s: %w", t.Name, err))
		case joins && t.Spec.Enforced:
			// Neither the workload nor its namespace has a say in its mode.
			p.add(phase, entry, v1alpha1.Blocking, true)
		case joins:
			attached = append(attached, List{Phase: phase, Entries: []Entry{entry}})
		}
	}
	return attached
}

// Definition returns that of a planned task, unless it is missing.
func (p *Plan) Definition(phase v1alpha1.Phase, name string) (Definition, bool) {
	planned := p.find(string(phase), name)
	if phase == v1alpha1.PhaseManual {
		planned = decide.ListedAs(p.Plan, name)
	}
	def, found := p.definitions[planned]
	return def, found
}

func (p *Plan) find(phase, name string) *pb.PlannedTask {
	for _, t := range p.Tasks {
		if t.GetPhase() == phase && t.GetName() == name {
			return t
		}
	}
	return nil
}

func (p *Plan) add(phase v1alpha1.Phase, entry Entry, defaultMode v1alpha1.Mode, enforced bool) {
	def, found := p.catalog.Lookup(entry.Name, enforced)
	if entry.Definition != nil {
		def = *entry.Definition
	}
	found = entry.Definition != nil || found && entry.Needs == ""
	if earlier := p.find(string(phase), entry.Name); earlier != nil {
		kind := p.definitions[earlier].Kind
		// A Task that has an enforced task's name is no clash: the enforced one counts.
		shadows := entry.Definition == nil && kind == v1alpha1.KindClusterTask
		if found && kind != def.Kind && !shadows {
			p.errs = append(p.errs,
				fmt.Errorf("a %s and another task of the %s phase are both named %s", def.Kind, phase, entry.Name))
		}
		return
	}
	t := &pb.PlannedTask{Name: entry.Name, Phase: string(phase), Enforced: enforced, Attached: entry.Attached}
	p.Tasks = append(p.Tasks, t)
	if !found {
		t.Missing, t.Needs, t.Mode = true, entry.Needs, string(cmp.Or(entry.Mode, defaultMode))
		return
	}
	p.definitions[t], t.TimeoutCoversRetries = def, def.TimeoutCoversRetries
	t.Mode = string(cmp.Or(entry.Mode, def.Mode, defaultMode))
	if phase == v1alpha1.PhaseMid && t.GetMode() == string(v1alpha1.NonBlocking) {
		// The new pods must not start beside it.
		t.Mode = string(v1alpha1.Advisory)
	}
	t.After, t.Retries, t.Executor = def.After, def.Retries, string(def.Executor())
	t.CancelOnSuperseded = def.OnSuperseded == v1alpha1.Cancel
	t.Irreversible, t.Generation = def.Irreversible, def.Object.GetGeneration()
	t.Definition = cmp.Or(def.Digest, DigestOf(def.TaskSpec))
	p.joinApply(t, def, entry.Mode)

	timeout, delay := defaultTimeout, defaultRetryDelay
	if def.Executor() == v1alpha1.ExecutorApproval {
		timeout, t.Approval = defaultApprovalTimeout, approvalRules(def.Approval)
	}
	if def.Job != nil || def.Wait != nil && slices.ContainsFunc(def.Wait.For, selects) {
		timeout = defaultJobStart + defaultJobRun
	}
	if def.Executor().NeedsRunner() {
		t.Pool = cmp.Or(def.Pool, v1alpha1.DefaultPool)
	}
	if def.Metric != nil && def.Metric.For != nil {
		timeout += def.Metric.For.Duration
	}
	if def.Timeout != nil {
		timeout = def.Timeout.Duration
	}
	if def.RetryDelay != nil {
		delay = def.RetryDelay.Duration
	}
	t.Timeout, t.RetryDelay = durationpb.New(timeout), durationpb.New(delay)

	causes := def.Causes
	if len(causes) == 0 {
		causes = slices.Clone(v1alpha1.DefaultCauses)
		if enforced || phase == v1alpha1.PhaseOnFailure {
			causes = append(causes, v1alpha1.CauseRestart, v1alpha1.CauseRollback)
		}
	}
	for _, c := range causes {
		t.Causes = append(t.Causes, string(c))
	}
}

func selects(entry v1alpha1.WaitFor) bool { return entry.Selector != nil }

// approvalRules is nil for an approval that anyone can give alone.
func approvalRules(a *v1alpha1.ApprovalTask) *pb.Approval {
	if a == nil || a.Count <= 1 && len(a.Groups) == 0 && !a.NotDeployer {
		return nil
	}
	rules := &pb.Approval{Count: a.Count, NotDeployer: a.NotDeployer}
	for _, group := range a.Groups {
		rules.Groups = append(rules.Groups, strings.TrimSpace(group))
	}
	return rules
}

func (p *Plan) check(template *corev1.PodTemplateSpec) error {
	if len(p.Tasks) > MaxTasksPerRelease {
		return fmt.Errorf("it has %d tasks; the limit is %d for a release", len(p.Tasks), MaxTasksPerRelease)
	}
	for _, t := range p.Tasks {
		after := func(name string) []string { return p.find(t.GetPhase(), name).GetAfter() }
		if cycle := Cycle(t.GetName(), after); cycle != nil {
			return fmt.Errorf("spec.after of its %s tasks is a cycle: %s", t.GetPhase(), strings.Join(cycle, " after "))
		}
		blocks := v1alpha1.Phase(t.GetPhase()).Holds() && t.GetMode() == string(v1alpha1.Blocking)
		if blocks && template != nil && template.Spec.NodeName != "" {
			return fmt.Errorf("%s task %s is blocking, but Kubernetes cannot gate a pod that sets nodeName; use a nodeSelector",
				t.GetPhase(), t.GetName())
		}
	}
	return nil
}

// WaitsFor reports whether a release may wait for a task of the phase.
func (p *Plan) WaitsFor(phase v1alpha1.Phase) bool {
	hasTask := slices.ContainsFunc(p.Tasks, func(t *pb.PlannedTask) bool {
		return t.GetPhase() == string(phase) && t.GetMode() != string(v1alpha1.NonBlocking)
	})
	return hasTask || slices.Contains(p.ApplyPhases, string(phase))
}

// HasPolicy reports whether any task is enforced.
func (p *Plan) HasPolicy() bool { return slices.ContainsFunc(p.Tasks, (*pb.PlannedTask).GetEnforced) }
