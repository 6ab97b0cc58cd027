package window

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
)

// Parse reads a definition. An error starts with the path of the field that is wrong.
func Parse(spec *v1alpha1.WindowTask) (*Window, error) {
	name := strings.TrimSpace(spec.TimeZone)
	zone, err := time.LoadLocation(name)
	// Local would be the zone of whichever machine reads it.
	if err != nil || zone == time.Local {
		return nil, fmt.Errorf("window.timeZone: %q is unknown: write it like Europe/Berlin, in that letter case", name)
	}
	if len(spec.Allow)+len(spec.Deny) == 0 {
		return nil, errors.New("window: set allow, deny or both")
	}
	w := &Window{zone: zone}
	for i, typed := range spec.Allow {
		h, err := parseHours(typed)
		if err != nil {
			return nil, fmt.Errorf("window.allow[%d].%w", i, err)
		}
		w.hours = append(w.hours, h)
	}
	for i, typed := range spec.Deny {
		f, err := parseFreeze(typed, zone)
		if err != nil {
			return nil, fmt.Errorf("window.deny[%d].%w", i, err)
		}
		w.freezes = append(w.freezes, f)
	}
	return w, nil
}

// Warnings names hours that run overnight, where their end was more likely meant for the afternoon.
func Warnings(spec *v1alpha1.WindowTask) (warnings []string) {
	const halfDay = 12 * time.Hour
	for i, typed := range spec.Allow {
		h, err := parseHours(typed)
		saysMorning := strings.Contains(strings.ToLower(typed.To), "am")
		if err == nil && h.to > day && h.to-h.from > halfDay && h.from < halfDay+time.Hour && !saysMorning {
			warnings = append(warnings, fmt.Sprintf("window.allow[%d] is open for %g hours, from %s to %s on the next day; "+
				"for the afternoon, write %s", i, (h.to-h.from).Hours(), typed.From, typed.To,
				time.Time{}.Add(h.to-halfDay).Format("15:04")))
		}
	}
	return warnings
}

func parseHours(typed v1alpha1.WindowHours) (h hours, err error) {
	if h.days, err = parseDays(typed.Days); err != nil {
		return h, fmt.Errorf("days: %w", err)
	}
	if h.from, err = parseClock(cmp.Or(typed.From, "0:00")); err != nil {
		return h, fmt.Errorf("from: %w", err)
	}
	if h.from == day {
		return h, errors.New("from: 24:00 is the end of a day: write 00:00")
	}
	if h.to, err = parseClock(cmp.Or(typed.To, "24:00")); err != nil {
		return h, fmt.Errorf("to: %w", err)
	}
	if h.to == h.from {
		return h, errors.New("to: it is the same as from, so these hours never open; for a whole day leave both out")
	}
	if h.to < h.from {
		h.to += day
	}
	return h, nil
}

var (
	dayRange     = regexp.MustCompile(`\s*(?:-|–|\.\.|\bto\b)\s*`)
	daySeparator = regexp.MustCompile(`[\s,]+`)
)

func parseDays(typed []string) (days [7]bool, _ error) {
	if len(typed) == 0 {
		typed = []string{"mon-sun"}
	}
	list := dayRange.ReplaceAllString(strings.ToLower(strings.Join(typed, ",")), "-")
	for _, item := range daySeparator.Split(strings.Trim(list, ", \t\r\n"), -1) {
		firstName, lastName, isRange := strings.Cut(item, "-")
		if !isRange {
			lastName = firstName
		}
		first, knownFirst := parseDay(firstName)
		last, knownLast := parseDay(lastName)
		if !knownFirst || !knownLast {
			return days, fmt.Errorf("%q is not a day like Mon or Monday, or days like Mon-Fri", item)
		}
		for days[first] = true; first != last; days[first] = true {
			first = (first + 1) % 7
		}
	}
	return days, nil
}

// parseDay takes two or more of a day's first letters.
func parseDay(typed string) (time.Weekday, bool) {
	for d := time.Sunday; d <= time.Saturday && len(typed) >= 2; d++ {
		if strings.HasPrefix(strings.ToLower(d.String()), typed) {
			return d, true
		}
	}
	return 0, false
}

func parseClock(typed string) (time.Duration, error) {
	plain := strings.ToLower(strings.Join(strings.Fields(typed), ""))
	if plain == "24:00" {
		return day, nil
	}
	for _, layout := range []string{"15:04", "15:04:05", "3pm", "3:04pm"} {
		if t, err := time.Parse(layout, plain); err == nil {
			return t.Sub(t.Truncate(day)), nil
		}
	}
	return 0, fmt.Errorf("%q is not a time like 9:00, 16:30 or 4pm", typed)
}

func parseFreeze(typed v1alpha1.WindowFreeze, zone *time.Location) (f freeze, err error) {
	if f.start, _, err = parseDate(typed.Start, zone); err != nil {
		return f, fmt.Errorf("start: %w", err)
	}
	end, wholeDay := f.start.Truncate(day), true
	if typed.End != "" {
		if end, wholeDay, err = parseDate(typed.End, zone); err != nil {
			return f, fmt.Errorf("end: %w", err)
		}
	}
	f.end, f.reason = end, strings.TrimSpace(typed.Reason)
	if wholeDay {
		f.end = end.Add(day)
	}
	if !f.end.After(f.start) {
		return f, fmt.Errorf("end: %s is not after the start, %s", typed.End, typed.Start)
	}
	return f, nil
}

// parseDate returns the time that the zone's clocks show.
func parseDate(typed string, zone *time.Location) (wall time.Time, wholeDay bool, _ error) {
	plain := strings.ToUpper(strings.TrimSpace(typed))
	if t, err := time.Parse(time.RFC3339, plain); err == nil {
		return wallOf(t.In(zone)), false, nil
	}
	date, clock, hasClock := strings.Cut(strings.Replace(plain, "T", " ", 1), " ")
	wall, err := time.Parse("2006-1-2", date)
	if err != nil {
		return wall, false, fmt.Errorf("%q is not a date like 2026-12-23 or 2026-12-23 18:00", typed)
	}
	if !hasClock {
		return wall, true, nil
	}
	sinceMidnight, err := parseClock(clock)
	return wall.Add(sinceMidnight), false, err
}
