package lifecycle_test

import (
	"strings"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release/lifecycle"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestABeginningCarriesTheSettings(t *testing.T) {
	s := upgrade("version=v2", "commit-time=2029-12-31T10:00:00+01:00").Status()
	rt.Equal(t, "the version", s.Version, "v2")
	rt.Equal(t, "the lead time", rt.Start.Sub(s.CommitTime.Time), 15*time.Hour)

	s = upgrade("commit-time=0001-01-01T00:00:00+01:00").Status()
	rt.Equal(t, "the commit time", s.CommitTime, nil)
	rt.Contains(t, "the warning", strings.Join(s.Warnings, ""), "is not the time of a commit")
}

func TestABeginningIsOfItsReleasesTemplateEvenIfTheWorkloadHasMovedOn(t *testing.T) {
	w := upgrade().Image(3).Revise().CreateRelease().Image(1).Revise()
	b := lifecycle.Beginning(w.View(), w.Plan(), rt.Settings)
	rt.Equal(t, "the hash", b.GetRelease().GetPodHash(), "")
	rt.Equal(t, "the template that it returns to", b.GetSameTemplate(), nil)
}

func TestAReleaseThatWaitedForANewRevisionIsIdentifiedAfterItBegins(t *testing.T) {
	migrated := func() *rt.Workload { return upgrade("pre=migrate").Pass("migrate").Live() }
	for name, c := range map[string]struct {
		*rt.Workload
		beginsWithHash bool
	}{
		"a new revision": {migrated().Image(3), false},
		"a rollback":     {migrated().Image(1), true},
		"no pre task":    {upgrade().Live().Image(3), true},
	} {
		w := c.Revise().CreateRelease()
		b := lifecycle.Beginning(w.View(), w.Plan(), rt.Settings)
		rt.Equal(t, name, b.GetRelease().GetPodHash() != "", c.beginsWithHash)
	}
}

func TestAnotherLibrarysDigestsMakeNoConfigChange(t *testing.T) {
	w := upgrade()
	stored := &w.History.Head().Spec.Template
	stored.JSONDigest, stored.JSONConfig, stored.Digest, stored.ConfigDigest = "other", "other", "", ""
	rt.Equal(t, "causes", w.Restart().Status().Causes, []v1alpha1.Cause{"restart"})
}
