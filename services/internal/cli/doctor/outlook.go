package doctor

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"
)

// These say whether something that works today is about to stop. Each returns nothing if it is not.

const (
	longestNotice = 30 * 24 * time.Hour
	fullPercent   = 80
	// A subscription lags if this many events wait, or if one has waited this long.
	lagEvents = 100
	lagTime   = 5 * time.Minute
)

// nearItsEnd looks at the last fifth of a certificate's life, because whatever renews it has done so by then.
func nearItsEnd(start, end, now time.Time) string {
	switch left := end.Sub(now); {
	case left <= 0:
		return "its certificate ended " + duration.HumanDuration(-left) + " ago"
	case left < min(end.Sub(start)/5, longestNotice):
		return "its certificate ends in " + duration.HumanDuration(left) + ", and has not been renewed"
	}
	return ""
}

// nearlyFull takes a limit that is not positive as none.
func nearlyFull(what string, used, limit int64) string {
	if limit <= 0 || used < limit/100*fullPercent {
		return ""
	}
	return fmt.Sprintf("it uses %d%% of its %s limit of %d MiB", used*100/limit, what, limit>>20)
}

// lagging takes how long the subscription has been failing, if it is.
func lagging(behind int64, failingFor time.Duration, served bool) string {
	switch {
	case behind > 0 && !served:
		return fmt.Sprintf("no runner asks for its events, of which it has %d waiting", behind)
	case behind >= lagEvents || behind > 0 && failingFor >= lagTime:
		return fmt.Sprintf("it is %d events behind", behind)
	}
	return ""
}

// mixedVersions takes the version of each program.
func mixedVersions(versions map[string]string) string {
	if len(slices.Compact(slices.Sorted(maps.Values(versions)))) < 2 {
		return ""
	}
	var all []string
	for _, program := range slices.Sorted(maps.Keys(versions)) {
		all = append(all, program+" is "+versions[program])
	}
	return "they differ: " + strings.Join(all, ", ")
}
