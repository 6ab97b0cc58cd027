package param_test

import (
	"strings"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/param"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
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

func TestAVariableIsFilledInHoweverItIsSpelt(t *testing.T) {
	variables := param.Variables(map[string]string{"db-name": "shop", "note": "a\r\nX-Admin: yes"})
	got, err := param.ExpandHeader("${BOOKEND_PARAM_db-name} ${BOOKEND_PARAM_DB_NAME} ${OTHER}", variables)
	rt.Equal(t, "a header", got+rt.Message(err), "shop shop ${OTHER}")
	_, err = param.ExpandHeader("${BOOKEND_PARAM_NOTE}", variables)
	rt.Contains(t, "a second line", rt.Message(err), "line break")
}
