package param_test

import (
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/param"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAVariableStaysInItsPartOfTheURL(t *testing.T) {
	const x = "${BOOKEND_PARAM_X}"
	for _, c := range []struct{ template, value, want, problem string }{
		{"http://${BOOKEND_WORKLOAD}.svc" + x, "/health z/a", "http://web.svc/health%20z/a", ""},
		{"http://web.svc:8080" + x + "?a=b", "/x", "http://web.svc:8080/x?a=b", ""},
		{"http://web.svc" + x, "/x?y", "", "cannot have a query"},
		{"http://web.svc:" + x + "/", "http", "", `"http" is not a port`},
		{"http://me:secret@[::1]:80/" + x, "a", "http://me:secret@[::1]:80/a", ""},
		{"http://${BOOKEND_WORKLOAD}" + x, "", "http://web", ""},
		{"http://web.svc" + x, ".other.svc/", "", "must be a path that starts with /"},
		{"http://web.svc" + x, "@other.svc/", "", "must be a path that starts with /"},
		{"http://web.svc" + x, "/a/../admin", "", "would lead to another path"},
		{"http://" + x + "/check", "api.shop.svc", "http://api.shop.svc/check", ""},
		{"http://" + x + ".svc/check", "other/#", "", "cannot be part of a host"},
		{"http://web.svc:" + x + "/", "80@other", "", "cannot be part of a host"},
		{"http://policy.svc/check/" + x + "/ok", "a/b?c", "http://policy.svc/check/a%2Fb%3Fc/ok", ""},
		{"http://policy.svc/check/" + x, "..", "", "would lead to another path"},
		{"http://p.svc/?image=" + x + "&strict=1", "a&strict=0#", "http://p.svc/?image=a%26strict%3D0%23&strict=1", ""},
		{"http://policy.svc/" + x, "${BOOKEND_WORKLOAD}", "http://policy.svc/$%7BBOOKEND_WORKLOAD%7D", ""},
		{"http://web.svc/${BOOKEND_PARAM_Y}", "", "", "there is no variable"},
	} {
		variables := map[string]string{"BOOKEND_WORKLOAD": "web", "BOOKEND_PARAM_X": c.value}
		got, err := param.ExpandURL(c.template, variables)
		rt.Equal(t, c.template, got, c.want)
		rt.Contains(t, c.template, rt.Message(err), c.problem)
	}
}
