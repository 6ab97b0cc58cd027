package web

import (
	"fmt"
	"testing"

	"github.com/bookend-dev/bookend/services/internal/release/condition"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestAReplyPassesOnItsStatusAndItsCondition(t *testing.T) {
	for _, c := range []struct {
		status       int
		passIf, want string
	}{
		{204, "", "Completed"},
		{503, "", "HTTPStatus"},
		{200, "response.json.version == release.version", "Completed"},
		{200, "response.json.version == '1'", "PassIfFalse"},
		{200, "response.json.absent == '1'", "PassIfError"},
		{503, "response.json.version == release.version", "HTTPStatus"},
		{404, "response.status == 404", "Completed"},
	} {
		var passIf *condition.PassIf
		if c.passIf != "" {
			var err error
			if passIf, err = condition.CompilePassIf(c.passIf, nil); err != nil {
				t.Fatal(err)
			}
		}
		body := func() ([]byte, error) { return []byte(`{"version": "2"}`), nil }
		result := verdict(passIf, condition.Response{Status: c.status, Body: body, Version: "2"})
		rt.Equal(t, fmt.Sprint(c.status, " ", c.passIf), result.GetReason(), c.want)
	}
}
