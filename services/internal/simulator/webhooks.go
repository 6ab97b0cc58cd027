package simulator

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	celtypes "github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/bookend-dev/bookend/services/internal/webhooks"
)

// The users that the match conditions tell apart.
const (
	watcherUser    = "bookend"
	controllerUser = "system:kube-controller-manager"
)

// request is a write as the API server shows it to a match condition. Either object may be nil.
type request struct {
	old, next          client.Object
	subresource        string
	user, fieldManager string
}

// webhook is one of the chart's, with its match conditions compiled.
type webhook struct {
	registrationv1.MutatingWebhook
	conditions []cel.Program
}

var chartSettings = webhooks.Settings{Namespace: "bookend", User: watcherUser, WorkloadPolicy: registrationv1.Fail}

func compile(expression string) cel.Program {
	env, err := cel.NewEnv(cel.OptionalTypes(), ext.Strings(), cel.Variable("object", cel.DynType),
		cel.Variable("oldObject", cel.DynType), cel.Variable("request", cel.DynType), cel.Variable("params", cel.DynType))
	utilruntime.Must(err)
	ast, issues := env.Compile(expression)
	utilruntime.Must(issues.Err())
	program, err := env.Program(ast)
	utilruntime.Must(err)
	return program
}

// chartWebhooks are by name, without their suffix.
var chartWebhooks = sync.OnceValue(func() map[string]webhook {
	configs, err := chartSettings.Render()
	utilruntime.Must(err)
	all := map[string]webhook{}
	for _, w := range slices.Concat(configs[webhooks.Mutating].Webhooks, configs[webhooks.Validating].Webhooks) {
		compiled := webhook{MutatingWebhook: w}
		for _, condition := range w.MatchConditions {
			compiled.conditions = append(compiled.conditions, compile(condition.Expression))
		}
		all[strings.TrimSuffix(w.Name, webhooks.Suffix)] = compiled
	}
	return all
})

// chartPolicy is true for a pod that the policies refuse. They differ only in the kind of their parameter.
var chartPolicy = sync.OnceValue(func() cel.Program {
	var policy registrationv1.ValidatingAdmissionPolicy
	utilruntime.Must(yaml.Unmarshal([]byte(chartSettings.Policies()[0]), &policy))
	return compile(policy.Spec.MatchConditions[0].Expression + " && !(" + policy.Spec.Validations[0].Expression + ")")
})

// refuses reports whether a policy refuses a new pod of this owner.
func (a *apiServer) refuses(owner client.Object, pod *corev1.Pod) bool {
	return kindOf(owner) != "ReplicaSet" && a.isTrue("a policy", chartPolicy(), map[string]any{
		"object": func() any { return asJSON(pod) }, "params": func() any { return asJSON(owner) },
	})
}

var errNoWatcher = errors.New("failed calling webhook: no watcher answers")

// calls reports whether a watcher gets the request through this webhook. An error is the API server's refusal.
func (a *apiServer) calls(name string, r request) (bool, error) {
	w := chartWebhooks()[name]
	switch {
	case !a.webhooksOn() || !w.hasRuleFor(r) || !a.matches(w, r):
		return false, nil
	case !a.watcher.up() && *w.FailurePolicy == registrationv1.Fail:
		return false, errNoWatcher
	}
	return a.watcher.up(), nil
}

func (w webhook) hasRuleFor(r request) bool {
	operation := registrationv1.Update
	if r.old == nil {
		operation = registrationv1.Create
	} else if r.next == nil {
		operation = registrationv1.Delete
	}
	resource := path.Join(strings.ToLower(kindOf(cmp.Or(r.old, r.next)))+"s", r.subresource)
	return slices.ContainsFunc(w.Rules, func(rule registrationv1.RuleWithOperations) bool {
		return slices.Contains(rule.Operations, operation) && slices.Contains(rule.Resources, resource)
	})
}

// matches evaluates the match conditions. CEL takes its variables as untyped JSON.
func (a *apiServer) matches(w webhook, r request) bool {
	variables := map[string]any{
		"object": func() any { return asJSON(r.next) }, "oldObject": func() any { return asJSON(r.old) },
		"request": map[string]any{
			"kind":     map[string]string{"kind": kindOf(cmp.Or(r.old, r.next))},
			"userInfo": map[string]string{"username": r.user},
			"options":  map[string]string{"fieldManager": r.fieldManager}, "dryRun": false,
		},
	}
	return !slices.ContainsFunc(w.conditions, func(c cel.Program) bool { return !a.isTrue(w.Name, c, variables) })
}

func (a *apiServer) isTrue(name string, condition cel.Program, variables map[string]any) bool {
	result, _, err := condition.Eval(variables)
	if err != nil {
		a.violate("6: a match condition cannot be evaluated", fmt.Errorf("%s: %w", name, err))
	}
	return result == celtypes.True
}

func asJSON(obj client.Object) any {
	if obj == nil {
		return celtypes.NullValue
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	utilruntime.Must(err)
	return content
}
