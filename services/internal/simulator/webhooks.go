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
	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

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

// chartWebhooks are by name, without their suffix.
var chartWebhooks = sync.OnceValue(func() map[string]webhook {
	configs, err := webhooks.Settings{
		Namespace: "bookend", User: watcherUser, WorkloadPolicy: registrationv1.Fail, PodsPolicy: registrationv1.Ignore,
	}.Render()
	env, envErr := cel.NewEnv(cel.OptionalTypes(),
		cel.Variable("object", cel.DynType), cel.Variable("oldObject", cel.DynType), cel.Variable("request", cel.DynType))
	utilruntime.Must(errors.Join(err, envErr))
	all := map[string]webhook{}
	for _, w := range slices.Concat(configs[webhooks.Mutating].Webhooks, configs[webhooks.Validating].Webhooks) {
		compiled := webhook{MutatingWebhook: w}
		for _, condition := range w.MatchConditions {
			ast, issues := env.Compile(condition.Expression)
			utilruntime.Must(issues.Err())
			program, err := env.Program(ast)
			utilruntime.Must(err)
			compiled.conditions = append(compiled.conditions, program)
		}
		all[strings.TrimSuffix(w.Name, webhooks.Suffix)] = compiled
	}
	return all
})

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
		"request": map[string]map[string]string{
			"kind": {"kind": kindOf(cmp.Or(r.old, r.next))}, "userInfo": {"username": r.user},
			"options": {"fieldManager": r.fieldManager},
		},
	}
	for _, condition := range w.conditions {
		result, _, err := condition.Eval(variables)
		if err != nil {
			a.violate("6: a match condition cannot be evaluated", fmt.Errorf("%s: %w", w.Name, err))
		}
		if result != celtypes.True {
			return false
		}
	}
	return true
}

func asJSON(obj client.Object) any {
	if obj == nil {
		return celtypes.NullValue
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	utilruntime.Must(err)
	return content
}
