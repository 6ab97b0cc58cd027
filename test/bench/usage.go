package bench

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prometheus/procfs"
)

// tally is a running count for each of several names.
type tally map[string]float64

func (t tally) total() (sum float64) {
	for _, value := range t {
		sum += value
	}
	return sum
}

// ofBookend adds up the programs that the floor does without.
func (t tally) ofBookend() float64 {
	return t["bookend-watcher"] + t["bookend-runner"] + t["nats-server"]
}

// since lists what has grown, divided by per.
func (t tally) since(before tally, per int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(t)) {
		if grown := (t[name] - before[name]) / float64(per); grown >= 0.05 {
			parts = append(parts, fmt.Sprintf("%s %.1f", name, grown))
		}
	}
	return strings.Join(parts, ", ")
}

// cpuTimes returns the CPU seconds of each program that still runs.
func (s *site) cpuTimes() tally {
	times := tally{}
	for _, p := range s.Processes() {
		if proc, err := procfs.NewProc(p.PID()); err == nil {
			if stat, err := proc.Stat(); err == nil {
				times[filepath.Base(p.Args[0])] += stat.CPUTime()
			}
		}
	}
	return times
}

func processStatus(pid int) (procfs.ProcStatus, error) {
	proc, err := procfs.NewProc(pid)
	if err != nil {
		return procfs.ProcStatus{}, err
	}
	return proc.NewStatus()
}

// peakMemory returns the most megabytes that a process has had resident, the pages of its program included.
func peakMemory(pid int) (float64, error) {
	status, err := processStatus(pid)
	if err != nil {
		return 0, err
	}
	progress("  memory now: %d MB of data and %d MB of the program's file", status.RssAnon/1e6, status.RssFile/1e6)
	return float64(status.VmHWM) / 1e6, nil
}
