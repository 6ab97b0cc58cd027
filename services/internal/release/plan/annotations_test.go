package plan_test

import (
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/plan"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestSettingsAreReadAsPeopleTypeThem(t *testing.T) {
	pre := func(entries ...plan.Entry) plan.Settings {
		return plan.Settings{Lists: []plan.List{{Phase: v1alpha1.PhasePre, Entries: entries}}}
	}
	for _, c := range []struct {
		key, value string
		want       plan.Settings
	}{
		{"pre", " Migrate ,\r\n seed, ", pre(plan.Entry{Name: "migrate"}, plan.Entry{Name: "seed"})},
		{"pre", "notify : Non-Blocking", pre(plan.Entry{Name: "notify", Mode: v1alpha1.NonBlocking})},
		{"pre", " , ", plan.Settings{}},
		{"rollback", "TRUE", plan.Settings{Choices: plan.Choices{Rollback: "true"}}},
		{"rollback", " Always", plan.Settings{Choices: plan.Choices{Rollback: "always"}}},
		{"done-after", "Post\r\n", plan.Settings{Choices: plan.Choices{DoneAfter: "post"}}},
		{"max-restarts", " 3", plan.Settings{Choices: plan.Choices{MaxRestarts: new(int32(3))}}},
		{"app", " Shop", plan.Settings{App: "shop"}},
		{"version", "V1 ", plan.Settings{Version: "V1"}},
		{"deploy-timeout", "2H", plan.Settings{DeployTimeout: 2 * time.Hour}},
		{"commit-time", "2030-01-01T01:00:00+01:00", plan.Settings{CommitTime: rt.Start}},
		{"status", "Held", plan.Settings{}},
		{"psot", "smoke", plan.Settings{Unknown: []string{"bookend.dev/psot"}}},
	} {
		got := plan.ReadSettings(map[string]string{v1alpha1.Prefix + c.key: c.value, "example.com/pre": "other"})
		rt.Equal(t, c.key+": "+c.value, got, c.want)
	}
}

func TestABadSettingIsNamedWithTheReason(t *testing.T) {
	for _, c := range []struct{ key, value, reason string }{
		{"pre", "migrate:maybe", `unknown mode "maybe"`},
		{"pre", "migrate, Migrate", "lists task migrate twice"},
		{"pre", "[migrate]", "is not a task's name"},
		{"pre", strings.Repeat("a", 254), "the limit is 253"},
		{"pre", strings.Repeat("a,", 33), "the limit is 32"},
		{"rollback", "please", `neither "true" nor "false"`},
		{"done-after", "smoke", `neither "pods" nor "post"`},
		{"max-restarts", "-1", "not a count from 0 to 10000"},
		{"version", strings.Repeat("1", 254), "longer than 253"},
		{"app", "my shop", "not the name of an App"},
		{"commit-time", "yesterday", "is not a time"},
		{"deploy-timeout", "-1m", "is not a duration"},
	} {
		got := rt.Message(plan.ReadSettings(map[string]string{v1alpha1.Prefix + c.key: c.value}).Err)
		rt.Contains(t, "the key", got, "annotation bookend.dev/"+c.key)
		rt.Contains(t, "the reason", got, c.reason)
	}
}
