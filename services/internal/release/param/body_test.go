package param_test

import (
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/param"
)

func TestAValueStaysTextInABody(t *testing.T) {
	for contentType, want := range map[string]string{
		"application/json; charset=utf-8": `a=\"\u0026\n`, "application/x-www-form-urlencoded": "a=%22%26%0A",
		"Text/XML": "a=&#34;&amp;\n", "text/plain": "a=\"&\n", "a b": "header Content-Type",
	} {
		got, err := param.ExpandBody("a=${BOOKEND_TASK}", contentType, map[string]string{"BOOKEND_TASK": "\"&\n"})
		if got != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %q and %v, want %q", contentType, got, err, want)
		}
	}
}
