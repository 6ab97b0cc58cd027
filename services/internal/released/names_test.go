package released

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"github.com/bookend-dev/bookend/services/internal/cli"
	"github.com/bookend-dev/bookend/services/internal/runner"
	"github.com/bookend-dev/bookend/services/internal/watcher"
)

var record = flag.String("record", "", "write today's public names to this file")

func TestNoFlagChartValueOrDocumentedGoNameHasGone(t *testing.T) {
	names := slices.Concat(
		flagsOf(cli.Command()), flagsOf(watcher.Command()), flagsOf(runner.Command()), chartValues(t), goNames(t))
	slices.Sort(names)
	names = slices.Compact(names)
	if *record != "" {
		check(t, os.WriteFile(*record, []byte(strings.Join(names, "\n")+"\n"), 0o600))
	}
	manual := manualText(t)
	for _, r := range recordings(t) {
		released := strings.Split(strings.TrimSpace(string(read(t, r.file("names.txt")))), "\n")
		if len(released) < 1000 {
			t.Fatalf("%s has only %d names", r, len(released))
		}
		for _, name := range released {
			if _, kept := slices.BinarySearch(names, name); !kept && isPromised(name, manual) && !isAnnounced(t, name) {
				t.Errorf("this has gone since %s: %s", r, name)
			}
		}
	}
}

// isPromised is false for a Go name that users are not shown, which may change freely.
func isPromised(name, manual string) bool {
	last := name[strings.LastIndex(name, ".")+1:]
	return !strings.HasPrefix(name, "go ") || regexp.MustCompile(`\.`+regexp.QuoteMeta(last)+`\b`).MatchString(manual)
}

// isAnnounced reports whether the changelog says that a flag or a chart value is gone.
func isAnnounced(t *testing.T, name string) bool {
	t.Helper()
	last := name[strings.LastIndex(name, " ")+1:]
	return regexp.MustCompile("`" + regexp.QuoteMeta(last) + "`[^|]* (is|are) gone").Match(
		read(t, filepath.Join(root, "CHANGELOG.md")))
}

// manualText returns the pages and the example that show Go code.
func manualText(t *testing.T) (text string) {
	t.Helper()
	for _, path := range []string{
		"docs/subscribing.md", "docs/subscriptions.md", "deploy/examples/subscribers/go/main.go",
	} {
		text += string(read(t, filepath.Join(root, path)))
	}
	return text
}

func flagsOf(cmd *cobra.Command) []string {
	names := []string{"command " + cmd.CommandPath()}
	add := func(f *pflag.Flag) {
		names = append(names, "flag "+cmd.CommandPath()+" --"+f.Name)
		if f.Shorthand != "" {
			names = append(names, "flag "+cmd.CommandPath()+" -"+f.Shorthand)
		}
	}
	cmd.LocalFlags().VisitAll(add)
	cmd.InheritedFlags().VisitAll(add)
	for _, sub := range cmd.Commands() {
		names = append(names, flagsOf(sub)...)
	}
	return names
}

func chartValues(t *testing.T) []string {
	t.Helper()
	var values yaml.Node
	check(t, yaml.Unmarshal(read(t, filepath.Join(root, "deploy", "helm", "bookend", "values.yaml")), &values))
	return keysOf("value ", values.Content[0])
}

func keysOf(prefix string, node *yaml.Node) []string {
	if node.Kind != yaml.MappingNode {
		return nil
	}
	var keys []string
	for pair := range slices.Chunk(node.Content, 2) {
		key := prefix + pair[0].Value
		keys = append(append(keys, key), keysOf(key+".", pair[1])...)
	}
	return keys
}

// goNames returns the exported declarations, fields and methods of the packages under proto.
func goNames(t *testing.T) []string {
	t.Helper()
	var names []string
	check(t, filepath.WalkDir(filepath.Join(root, "proto"), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return err
		}
		ast.FileExports(file)
		pkg := strings.TrimPrefix(filepath.Dir(path), root+"/")
		for _, decl := range file.Decls {
			for _, name := range declared(decl) {
				names = append(names, "go "+pkg+"."+name)
			}
		}
		return nil
	}))
	return names
}

func declared(decl ast.Decl) []string {
	var names []string
	ast.Inspect(decl, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			names = append(names, receiverOf(n)+n.Name.Name)
		case *ast.ValueSpec:
			for _, name := range n.Names {
				names = append(names, name.Name)
			}
		case *ast.TypeSpec:
			names = append(append(names, n.Name.Name), fieldsOf(n)...)
		default:
			return true
		}
		return false
	})
	return names
}

func receiverOf(f *ast.FuncDecl) string {
	if f.Recv == nil {
		return ""
	}
	return strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*") + "."
}

func fieldsOf(spec *ast.TypeSpec) []string {
	structure, isStruct := spec.Type.(*ast.StructType)
	if !isStruct {
		return nil
	}
	var names []string
	for _, field := range structure.Fields.List {
		if len(field.Names) == 0 {
			names = append(names, spec.Name.Name+"."+types.ExprString(field.Type))
		}
		for _, name := range field.Names {
			names = append(names, spec.Name.Name+"."+name.Name)
		}
	}
	return names
}
