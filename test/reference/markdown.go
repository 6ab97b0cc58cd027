package reference

import (
	"bytes"
	"fmt"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

const introduction = `<!-- Generated from proto/ by "make generate". -->
# Events

Every message is a CloudEvent 1.0 in structured JSON, in the stream 'BOOKEND', on the subject

    bookend.{cluster}.{namespace}.{kind}.{name}.{type}.{detail}

'kind' is in lower case, and a dot in a name is written '_'. '{release}' is the release's number. A task that no runner
takes has the pool '-'. [Subscribing](subscribing.md) has examples. The same contract is in a
[JSON Schema](../proto/schema/event.schema.json) and an [AsyncAPI document](../proto/schema/asyncapi.yaml).

| Attribute | Value |
|---|---|
| 'id' | The same on every delivery |
| 'type' | 'dev.bookend.{type}.v1' |
| 'source' | '/bookend/{cluster}' |
| 'subject' | The NATS subject |
| 'time' | When it was decided, which may be before it was published |
| 'traceparent' | The release's trace, and the span that the event belongs to |
| 'replayed' | 'true' on an event that 'bookend replay --to' sent |
| 'data' | An [Event](#event). A field with its zero value is left out |

## Types

| Type | Detail | Meaning |
|---|---|---|
`

func (c *contract) markdown() []byte {
	out := bytes.NewBufferString(strings.ReplaceAll(strings.ReplaceAll(introduction, "'", "`"), "release`s", "release's"))
	for _, t := range c.types {
		fmt.Fprintf(out, "| `%s` | `%s` | %s |\n", t.Type, t.detail(), t.doc)
	}
	out.WriteString("\n## Fields\n\nA duration is written like `1.500s`, a time as RFC 3339, " +
		"and a `uint64` as a string.\n")
	for _, m := range c.messages {
		fmt.Fprintf(out, "\n### %s\n\n%s\n", m.Name(), doc(m))
		for i, f := range fields(m) {
			if i == 0 {
				out.WriteString("\n| Field | Type | Meaning |\n|---|---|---|\n")
			}
			fmt.Fprintf(out, "| `%s` | %s | %s |\n", f.JSONName(), typeName(f), doc(f))
		}
	}
	return out.Bytes()
}

func typeName(f protoreflect.FieldDescriptor) string {
	if f.IsMap() {
		return "map of " + typeName(f.MapValue())
	}
	name := f.Kind().String()
	if m := f.Message(); m != nil {
		name = map[protoreflect.Name]string{"Timestamp": "time", "Duration": "duration"}[m.Name()]
		if name == "" {
			name = fmt.Sprintf("[%s](#%s)", m.Name(), strings.ToLower(string(m.Name())))
		}
	}
	if f.IsList() {
		return "list of " + name
	}
	return name
}
