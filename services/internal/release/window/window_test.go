package window_test

import (
	"os"
	"testing"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
	"github.com/bookend-dev/bookend/services/internal/release/window"
)

func parse(spec string) (*window.Window, error) {
	return window.Parse(rt.YAML[v1alpha1.WindowTask]("{" + spec + "}"))
}

func at(t *testing.T, spec, now string) window.State {
	t.Helper()
	w, parseErr := parse(spec)
	instant, err := time.Parse(time.RFC3339, now)
	if parseErr != nil || err != nil {
		t.Fatal(spec, parseErr, err)
	}
	return w.At(instant)
}

// In Berlin the clocks went from 02:00 to 03:00 on 2026-03-29, and from 03:00 back to 02:00 on 2026-10-25.
func TestAWindowOpensAndClosesByItsZonesClocks(t *testing.T) {
	const (
		berlin = "timeZone: Europe/Berlin, "
		office = berlin + `allow: [{days: [Mon-Fri], from: "9:00", to: "16:00"}]`
		night  = berlin + `allow: [{days: [Sat], from: "22:00", to: "4:00"}]`
		early  = berlin + `allow: [{from: "2:15", to: "2:45"}]`
		freeze = `, deny: [{start: 2026-12-23, end: 2027-01-02}]`
	)
	for _, c := range []struct{ name, spec, now, want string }{
		{"inside", office, "2026-03-27T15:59:59+01:00", "open until 2026-03-27T16:00:00+01:00"},
		{"the first moment", office, "2026-03-27T09:00:00+01:00", "open until 2026-03-27T16:00:00+01:00"},
		{"over the change in spring", office, "2026-03-27T16:00:00+01:00", "closed until 2026-03-30T09:00:00+02:00"},
		{"over the change in autumn", office, "2026-10-23T16:00:00+02:00", "closed until 2026-10-26T09:00:00+01:00"},
		{"past midnight", night, "2026-06-07T03:00:00+02:00", "open until 2026-06-07T04:00:00+02:00"},
		{"not the night before", night, "2026-06-06T03:00:00+02:00", "closed until 2026-06-06T22:00:00+02:00"},
		{"the short night", night, "2026-03-28T22:00:00+01:00", "open until 2026-03-29T04:00:00+02:00"},
		{"the long night", night, "2026-10-24T22:00:00+02:00", "open until 2026-10-25T04:00:00+01:00"},
		{"hours that spring leaves out", early, "2026-03-29T01:00:00+01:00", "closed until 2026-03-30T02:15:00+02:00"},
		{
			"hours that start in those", berlin + `allow: [{from: "2:30", to: "5:00"}]`,
			"2026-03-29T01:00:00+01:00", "closed until 2026-03-29T03:00:00+02:00",
		},
		{"hours that come twice", early, "2026-10-25T02:50:00+02:00", "closed until 2026-10-25T02:15:00+01:00"},
		{"a freeze has its last day", office + freeze, "2026-12-23T10:00:00+01:00", "closed until 2027-01-04T09:00:00+01:00"},
		{"a freeze alone", berlin + freeze[2:], "2027-01-02T23:59:00+01:00", "closed until 2027-01-03T00:00:00+01:00"},
		{"before a freeze", berlin + freeze[2:], "2026-07-01T00:00:00Z", "open until 2026-12-23T00:00:00+01:00"},
		{"after the last freeze", berlin + freeze[2:], "2027-01-03T00:00:00+01:00", "open until 0001-01-01T00:00:00Z"},
		{"ever", `deny: [{start: 2026-1-1, end: 2999-1-1}]`, "2026-07-01T00:00:00Z", "closed until 0001-01-01T00:00:00Z"},
		{"days that join", `allow: [{days: [fri-MONDAY]}]`, "2026-06-05T00:00:00Z", "open until 2026-06-09T00:00:00Z"},
		{"days in a string", `allow: [{days: ["tues, Thu,"]}]`, "2026-06-03T00:00:00Z", "closed until 2026-06-04T00:00:00Z"},
		{"am and pm", `allow: [{from: " 9 AM", to: 4:30pm}]`, "2026-06-03T12:00:00Z", "open until 2026-06-03T16:30:00Z"},
		{"one day", `deny: [{start: 2026-6-3}]`, "2026-06-03T12:00:00Z", "closed until 2026-06-04T00:00:00Z"},
		{
			"times in a freeze", berlin + `deny: [{start: "2026-06-03 9:00", end: "2026-06-03T16:00:00Z"}]`,
			"2026-06-03T09:00:00+02:00", "closed until 2026-06-03T18:00:00+02:00",
		},
	} {
		s := at(t, c.spec, c.now)
		got := map[bool]string{true: "open", false: "closed"}[s.Open] + " until " + s.Until.Format(time.RFC3339)
		rt.Equal(t, c.name, got, c.want)
	}
}

func TestAClosedWindowSaysWhyAndUntilWhen(t *testing.T) {
	const spec = `timeZone: Asia/Tokyo, allow: [{from: "9:00"}], deny: [{start: 2026-12-23, reason: Year-end freeze}]`
	rt.Equal(t, "closed", at(t, spec, "2026-12-22T08:00:00+09:00").Describe(),
		"the window is closed until Tue 2026-12-22 09:00 Asia/Tokyo")
	rt.Equal(t, "frozen", at(t, spec, "2026-12-23T12:00:00+09:00").Describe(),
		"deployments are frozen (Year-end freeze) until Thu 2026-12-24 09:00 Asia/Tokyo")
}

func TestAWindowThatCannotBeReadIsRefusedWithItsField(t *testing.T) {
	for spec, want := range map[string]string{
		`timeZone: Europe/Berln, allow: [{}]`:           `window.timeZone: "Europe/Berln" is unknown`,
		`timeZone: Local, allow: [{}]`:                  `window.timeZone: "Local" is unknown`,
		``:                                              "set allow, deny or both",
		`allow: [{}, {days: [Mo, T]}]`:                  `window.allow[1].days: "t" is not a day`,
		`allow: [{from: "25:00"}]`:                      `window.allow[0].from: "25:00" is not a time`,
		`allow: [{from: "24:00"}]`:                      "write 00:00",
		`allow: [{to: noon}]`:                           `window.allow[0].to: "noon" is not a time`,
		`allow: [{from: "9:00", to: "09:00"}]`:          "never open",
		`deny: [{start: 23.12.2026}]`:                   `window.deny[0].start: "23.12.2026" is not a date`,
		`deny: [{start: 2026-12-23, end: "2027-2-30"}]`: `window.deny[0].end: "2027-2-30" is not a date`,
		`deny: [{start: 2026-12-23, end: 2026-01-02}]`:  "is not after the start",
	} {
		_, err := parse(spec)
		rt.Contains(t, spec, rt.Message(err), want)
	}
}

func TestTheRecipeAllowsNothingInTheYearEndFreeze(t *testing.T) {
	manifest, readErr := os.ReadFile("../../../../deploy/examples/year-end-freeze.yaml")
	w, err := window.Parse(rt.YAML[v1alpha1.ClusterTask](string(manifest)).Spec.Window)
	if readErr != nil || err != nil {
		t.Fatal(readErr, err)
	}
	noon := time.Date(2026, time.December, 22, 12, 0, 0, 0, time.UTC)
	rt.Equal(t, "it is open the day before", w.At(noon).Open, true)
	rt.Equal(t, "on its first day", w.At(noon.AddDate(0, 0, 1)).Describe(),
		"deployments are frozen (Year-end freeze) until Mon 2027-01-04 09:00 Europe/Berlin")
}
