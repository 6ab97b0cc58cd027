package bus

import (
	"testing"

	rt "github.com/bookend-dev/bookend/services/internal/release/releasetest"
)

func TestOnlyANATSThatKeepsAnAttemptToOneClaimIsUsed(t *testing.T) {
	for version, want := range map[string]string{
		"2.10.29": "too old", "2.11.0": "too old", "2.11.6": "takes 2.11.7", "2.11.7": "", "2.12.0": "", "2.15.3-RC.1": "",
	} {
		rt.Contains(t, version, rt.Message(checkVersion(version)), want)
	}
}
