package condition

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/google/cel-go/cel"
	"google.golang.org/protobuf/types/known/structpb"
)

// MaxBody is the most bytes of a reply that `passIf` reads.
const MaxBody = 1 << 20

const statusField = "response.status"

// Response is what `passIf` can read.
type Response struct {
	Status int
	// Body reads the reply, and may stop once it has more than MaxBody bytes.
	Body           func() ([]byte, error)
	Version, Image string
	Params         map[string]string
}

var passIf = newLanguage(map[string]field[Response]{
	statusField: plain(cel.IntType, func(r Response) int { return r.Status }),
	"response.body": {cel.StringType, func(r Response) (any, error) {
		body, err := r.wholeBody()
		return string(body), err
	}},
	"response.json":   {cel.DynType, func(r Response) (any, error) { return r.json() }},
	"release.version": plain(cel.StringType, func(r Response) string { return r.Version }),
	"release.image":   plain(cel.StringType, func(r Response) string { return r.Image }),
	"params":          plain(stringMap, func(r Response) map[string]string { return r.Params }),
})

func (r Response) wholeBody() ([]byte, error) {
	body, err := r.Body()
	if len(body) > MaxBody {
		return nil, fmt.Errorf("the reply has more than %d bytes", MaxBody)
	}
	return body, err
}

func (r Response) json() (*structpb.Value, error) {
	body, err := r.wholeBody()
	if err != nil {
		return nil, err
	}
	value := &structpb.Value{}
	if json.Unmarshal(body, value) != nil {
		// The parser's error would quote the reply, which enters a result only with logTail.
		return nil, errors.New("the reply is not JSON")
	}
	return value, nil
}

// PassIf is a task's `passIf`, compiled.
type PassIf struct {
	Expression string
	compiled   *compiled[Response]
}

// CompilePassIf refuses a `passIf` that is wrong in a task that has these parameters.
func CompilePassIf(expression string, params map[string]string) (*PassIf, error) {
	c, err := passIf.compile(expression)
	if err != nil {
		return nil, err
	}
	return &PassIf{Expression: expression, compiled: c}, c.checkParams(params)
}

// JudgesStatus reports whether it reads the status. One that does not would otherwise pass an error page.
func (p *PassIf) JudgesStatus() bool { return p.compiled.reads(statusField) }

// Holds reports whether the reply passes.
func (p *PassIf) Holds(r Response) (bool, error) { return p.compiled.evaluate(r) }
