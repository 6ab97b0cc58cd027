package metric

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/bookend-dev/bookend/services/internal/release/param"
)

// token matches a comment, a string with the operator before it, or a placeholder outside any.
var token = regexp.MustCompile("#[^\n]*|([=!]~\\s*)?(\"(?:\\\\.|[^\"\\\\])*\"|'(?:\\\\.|[^'\\\\])*'|`[^`]*`|" +
	param.Placeholder.String() + ")")

// expand puts each variable in as text in a PromQL string, and as literal text if that string is a regular expression.
func expand(query string, variables map[string]string) (string, error) {
	var err error
	expanded := token.ReplaceAllStringFunc(query, func(match string) string {
		parts := token.FindStringSubmatch(match)
		operator, literal := parts[1], parts[2]
		if !param.Placeholder.MatchString(literal) {
			return match
		}
		if literal[0] == '$' {
			literal = `"` + literal + `"`
		}
		return operator + param.Placeholder.ReplaceAllStringFunc(literal, func(name string) string {
			value, known := variables[param.NameOf(name)]
			if !known || literal[0] == '`' {
				err = fmt.Errorf("metric.query: %s is no variable, or stands between backticks, where it cannot be quoted", name)
				return ""
			}
			if operator != "" {
				value = regexp.QuoteMeta(value)
			}
			quoted := strconv.Quote(value)
			// In hexadecimal, a quote of either kind is right in a string of either kind.
			return strings.NewReplacer(`\\`, `\\`, `\"`, `\x22`, `'`, `\x27`).Replace(quoted[1 : len(quoted)-1])
		})
	})
	return expanded, err
}
