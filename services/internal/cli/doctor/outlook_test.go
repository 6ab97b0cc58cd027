package doctor

import (
	"testing"
	"time"
)

func TestWhatIsAboutToStopIsToldInTime(t *testing.T) {
	const day, mebibyte = 24 * time.Hour, 1 << 20
	now := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	certificate := func(life, left time.Duration) string { return nearItsEnd(now.Add(left-life), now.Add(left), now) }
	for name, c := range map[string]struct{ got, want string }{
		"due for cert-manager's renewal": {certificate(90*day, 29*day), ""},
		"past that": {
			certificate(90*day, 10*day), "its certificate ends in 10d, and has not been renewed",
		},
		"short-lived": {certificate(day, day/2), ""},
		"long-lived":  {certificate(3650*day, 60*day), ""},
		"ended":       {certificate(day, -3*day), "its certificate ended 3d ago"},
		"room":        {nearlyFull("disk", 79*mebibyte, 100*mebibyte), ""},
		"little room": {
			nearlyFull("disk", 90*mebibyte, 100*mebibyte), "it uses 90% of its disk limit of 100 MiB",
		},
		"no limit":    {nearlyFull("memory", mebibyte, -1), ""},
		"busy":        {lagging(3, 0, true), ""},
		"far behind":  {lagging(100, 0, true), "it is 100 events behind"},
		"stuck":       {lagging(3, time.Hour, true), "it is 3 events behind"},
		"no runner":   {lagging(3, 0, false), "no runner asks for its events, of which it has 3 waiting"},
		"one version": {mixedVersions(map[string]string{"a": "v1", "b": "v1"}), ""},
		"two versions": {
			mixedVersions(map[string]string{"a": "v1", "b": "v2"}), "they differ: a is v1, b is v2",
		},
	} {
		if c.got != c.want {
			t.Errorf("%s: %q, want %q", name, c.got, c.want)
		}
	}
}
