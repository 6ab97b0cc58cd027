// Package reference writes the event reference, the JSON Schema and the AsyncAPI document from proto/.
package reference

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/bookend-dev/bookend/proto/subject"
)

type eventType struct {
	subject.Type
	doc string
}

// contract is the event types and the messages, with their comments.
type contract struct {
	types    []eventType
	messages []protoreflect.MessageDescriptor
}

// Write generates the files in the repository at root. It needs buf on PATH.
func Write(ctx context.Context, root string) error {
	var c contract
	if err := errors.Join(c.readTypes(root), c.readMessages(ctx, root)); err != nil {
		return err
	}
	schema, schemaErr := c.jsonSchema()
	api, apiErr := c.asyncAPI()
	write := func(path string, content []byte) error {
		return os.WriteFile(filepath.Join(root, path), content, 0o644)
	}
	return errors.Join(schemaErr, apiErr,
		write("docs/events.md", c.markdown()), write("proto/schema/event.schema.json",
			schema), write("proto/schema/asyncapi.yaml", api))
}

func (c *contract) readTypes(root string) error {
	file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(root, "proto", "subject", "types.go"),
		nil, parser.ParseComments)
	if err != nil {
		return err
	}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			literal, _ := spec.Values[0].(*ast.BasicLit)
			name, err := strconv.Unquote(literal.Value)
			if err != nil {
				return err
			}
			c.types = append(c.types, eventType{subject.Type(name), oneLine(spec.Doc.Text())})
		}
	}
	if len(c.types) != len(subject.Types()) {
		return fmt.Errorf("subject.Types lists %d of %d types", len(subject.Types()), len(c.types))
	}
	return nil
}

func (c *contract) readMessages(ctx context.Context, root string) error {
	image, err := exec.CommandContext(ctx, "buf", "build", filepath.Join(root, "proto"),
		"--as-file-descriptor-set", "-o", "-").Output()
	if err != nil {
		return fmt.Errorf("buf build: %w", err)
	}
	var set descriptorpb.FileDescriptorSet
	if err := proto.Unmarshal(image, &set); err != nil {
		return err
	}
	files, err := protodesc.NewFiles(&set)
	if err != nil {
		return err
	}
	for _, name := range []string{"event", "types", "fact"} {
		file, err := files.FindFileByPath("bookend/v1/" + name + ".proto")
		if err != nil {
			return err
		}
		for i := range file.Messages().Len() {
			c.messages = append(c.messages, file.Messages().Get(i))
		}
	}
	return nil
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

func doc(d protoreflect.Descriptor) string {
	return oneLine(d.ParentFile().SourceLocations().ByDescriptor(d).LeadingComments)
}

func fields(m protoreflect.MessageDescriptor) []protoreflect.FieldDescriptor {
	all := make([]protoreflect.FieldDescriptor, m.Fields().Len())
	for i := range all {
		all[i] = m.Fields().Get(i)
	}
	return all
}

// detail returns the tokens of a subject that follow its type.
func (t eventType) detail() string {
	switch {
	case t.Type == subject.TaskSucceeded || t.Type == subject.TaskFailed:
		return "{pool}.{task}.{run}.result"
	case t.Noun() == "task":
		return "{pool}.{task}.{run}"
	}
	return "{release}"
}
