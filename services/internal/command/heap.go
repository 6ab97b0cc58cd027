package command

import (
	"os"
	"runtime/debug"
)

// KeepHeapSmall collects garbage twice as often as Go would, unless GOGC is set.
// Both services mostly wait, so they have CPU to spare, while their memory is reserved all day.
func KeepHeapSmall() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(50)
	}
}
