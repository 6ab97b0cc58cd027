// Package condition compiles and evaluates the CEL expressions of tasks and subscriptions: `when` and `passIf`.
package condition

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/checker"
	celast "github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/ext"
)

const (
	// maxCost is Kubernetes' own limit for one expression. It is about a tenth of a second.
	maxCost = 1_000_000
	// assumedSize is the length of each list, map and string when the cost is estimated.
	assumedSize = 256
)

// field is one thing that an expression can read from an input of type T.
type field[T any] struct {
	typ *cel.Type
	// CEL takes its inputs as `any`.
	read func(T) (any, error)
}

// language is the fields that one kind of expression can read, by their full names.
type language[T any] struct {
	fields map[string]field[T]
	env    func() (*cel.Env, error)
}

func newLanguage[T any](fields map[string]field[T]) *language[T] {
	return &language[T]{fields: fields, env: sync.OnceValues(func() (*cel.Env, error) {
		options := []cel.EnvOption{ext.Strings(), cel.OptionalTypes(), cel.CrossTypeNumericComparisons(true)}
		for name, f := range fields {
			options = append(options, cel.Variable(name, f.typ))
		}
		return cel.NewEnv(options...)
	})}
}

// compiled is an expression that is ready to be evaluated on an input of type T.
type compiled[T any] struct {
	fields map[string]field[T]
	env    *cel.Env
	ast    *cel.Ast
}

// compile refuses an expression with the line and the column of what is wrong.
func (l *language[T]) compile(expression string) (*compiled[T], error) {
	env, err := l.env()
	if err != nil {
		return nil, err
	}
	ast, issues := env.Compile(expression)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		message := first.Message
		if strings.HasPrefix(message, "undeclared reference") {
			message = "no such field or function; the fields are " + strings.Join(slices.Sorted(maps.Keys(l.fields)), ", ")
		}
		return nil, positioned(first.Location.Line(), first.Location.Column(), message)
	}
	root := ast.NativeRep().SourceInfo().GetStartLocation(ast.NativeRep().Expr().ID())
	if result := ast.OutputType(); !result.IsExactType(cel.BoolType) && !result.IsExactType(cel.DynType) {
		return nil, positioned(root.Line(), root.Column(),
			fmt.Sprintf("it gives %s, and must give true or false", result))
	}
	if err := checkLiterals(ast.NativeRep()); err != nil {
		return nil, err
	}
	cost, err := env.EstimateCost(ast, sizes{})
	if err == nil && cost.Max > maxCost {
		err = positioned(root.Line(), root.Column(),
			fmt.Sprintf("it may cost %d, and the limit is %d: nest fewer loops", cost.Max, maxCost))
	}
	return &compiled[T]{fields: l.fields, env: env, ast: ast}, err
}

// checkParams refuses a parameter that the task does not have.
func (c *compiled[T]) checkParams(params map[string]string) error {
	tree := c.ast.NativeRep()
	for _, node := range celast.MatchDescendants(celast.NavigateAST(tree), celast.KindMatcher(celast.SelectKind)) {
		selected := node.AsSelect()
		if _, declared := params[selected.FieldName()]; !declared && selected.Operand().AsIdent() == "params" {
			at := tree.SourceInfo().GetStartLocation(node.ID())
			return positioned(at.Line(), at.Column(), selected.FieldName()+" is not a parameter in spec.params")
		}
	}
	return nil
}

// positioned takes CEL's columns, which count from 0.
func positioned(line, column int, message string) error {
	return fmt.Errorf("line %d, column %d: %s", max(line, 1), max(column, 0)+1, message)
}

// reads reports whether the expression refers to a field.
func (c *compiled[T]) reads(name string) bool {
	for _, reference := range c.ast.NativeRep().ReferenceMap() {
		if reference.Name == name {
			return true
		}
	}
	return false
}

func (c *compiled[T]) evaluate(input T) (bool, error) {
	program, err := c.env.Program(c.ast, cel.CostLimit(maxCost))
	if err != nil {
		return false, err
	}
	values := map[string]any{}
	for name, f := range c.fields {
		if c.reads(name) {
			if values[name], err = f.read(input); err != nil {
				return false, err
			}
		}
	}
	result, _, err := program.Eval(values)
	if err != nil {
		return false, err
	}
	holds, isBool := result.Value().(bool)
	if !isBool {
		return false, errors.New("it gave " + result.Type().TypeName() + ", and must give true or false")
	}
	return holds, nil
}

// sizes bounds what CEL would take for endless. A larger input meets the same limit when it is evaluated.
type sizes struct{}

func (sizes) EstimateSize(checker.AstNode) *checker.SizeEstimate {
	return &checker.SizeEstimate{Max: assumedSize}
}

func (sizes) EstimateCallCost(string, string, *checker.AstNode, []checker.AstNode) *checker.CallEstimate {
	return nil
}

// plain is a field that can always be read.
func plain[T, V any](typ *cel.Type, read func(T) V) field[T] {
	return field[T]{typ, func(input T) (any, error) { return read(input), nil }}
}

var (
	stringList = cel.ListType(cel.StringType)
	stringMap  = cel.MapType(cel.StringType, cel.StringType)
)
