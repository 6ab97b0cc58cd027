package condition

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	celast "github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/workload"
)

// possibleValues has all that a field can be, or hold, where those are few.
var possibleValues = map[string][]string{
	"release.kind": {
		workload.KindDeployment, workload.KindStatefulSet, workload.KindDaemonSet, "Rollout", workload.KindApp,
	},
	"release.causes": {
		string(v1alpha1.CauseInstall), string(v1alpha1.CauseImage), string(v1alpha1.CauseConfig),
		string(v1alpha1.CauseRestart), string(v1alpha1.CauseRollback),
	},
}

// checkLiterals refuses a comparison of such a field with a text that it can never be, like 'deployment' for a kind.
// The condition would be false for every release, and nobody would notice that its task never runs.
func checkLiterals(tree *celast.AST) error {
	for _, node := range celast.MatchDescendants(celast.NavigateAST(tree), celast.KindMatcher(celast.CallKind)) {
		call := node.AsCall()
		if !slices.Contains([]string{operators.Equals, operators.NotEquals, operators.In}, call.FunctionName()) {
			continue
		}
		for i, operand := range call.Args() {
			name := fieldOf(node, operand)
			for _, literal := range textLiterals(call.Args()[1-i]) {
				typed, _ := literal.AsLiteral().Value().(string)
				if possible := possibleValues[name]; possible != nil && !slices.Contains(possible, typed) {
					at := tree.SourceInfo().GetStartLocation(literal.ID())
					return positioned(at.Line(), at.Column(),
						fmt.Sprintf("%s never has %.40q, only %s", name, typed, strings.Join(possible, ", ")))
				}
			}
		}
	}
	return nil
}

// fieldOf names the field that an operand of the node is, or is an item of.
func fieldOf(node celast.NavigableExpr, operand celast.Expr) string {
	if call := operand.AsCall(); call.FunctionName() == operators.Index {
		return call.Args()[0].AsIdent()
	}
	// In a macro like exists, a variable stands for each item.
	for outer, found := node.Parent(); found; outer, found = outer.Parent() {
		if outer.Kind() == celast.ComprehensionKind && outer.AsComprehension().IterVar() == operand.AsIdent() {
			return outer.AsComprehension().IterRange().AsIdent()
		}
	}
	return operand.AsIdent()
}

// textLiterals returns the operand if it is a text, or the texts in it if it is a list.
func textLiterals(operand celast.Expr) []celast.Expr {
	return slices.DeleteFunc(append([]celast.Expr{operand}, operand.AsList().Elements()...), func(e celast.Expr) bool {
		return e.Kind() != celast.LiteralKind || e.AsLiteral().Type() != cel.StringType
	})
}
