package story

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Shrink returns a shorter story that still fails. fails must give the same answer for the same story.
func Shrink(s Story, fails func(Story) bool) Story {
	for shrunk := true; shrunk; {
		shrunk = false
		for simpler := range simplerThan(s) {
			if fails(simpler) {
				s, shrunk = simpler, true
				break
			}
		}
	}
	return s
}

// simplerThan gives stories that each lack one part, those that lack most first.
func simplerThan(s Story) iter.Seq[Story] {
	var stories []Story
	for size := len(s.Ops) / 2; size > 0; size /= 2 {
		for end := len(s.Ops); end >= size; end -= size {
			stories = append(stories, Story{s.Cast, slices.Concat(s.Ops[:end-size], s.Ops[end:])})
		}
	}
	for i, w := range s.Workloads {
		without := s
		without.Workloads = slices.Concat(s.Workloads[:i], s.Workloads[i+1:])
		stories = append(stories, without)
		for _, key := range slices.Sorted(maps.Keys(w.Annotations)) {
			plainer := s
			plainer.Workloads = slices.Clone(s.Workloads)
			plainer.Workloads[i].Annotations = maps.Clone(w.Annotations)
			delete(plainer.Workloads[i].Annotations, key)
			stories = append(stories, plainer)
		}
	}
	for i := range s.Tasks {
		if !s.lists(s.Tasks[i].Name) {
			without := s
			without.Tasks = slices.Concat(s.Tasks[:i], s.Tasks[i+1:])
			stories = append(stories, without)
		}
	}
	for i, op := range s.Ops {
		if op.Steps != UntilIdle {
			unhurried := Story{s.Cast, slices.Clone(s.Ops)}
			unhurried.Ops[i].Steps = UntilIdle
			stories = append(stories, unhurried)
		}
	}
	return slices.Values(stories)
}

// lists reports whether a workload, an operation or the app names the task.
func (s Story) lists(task string) bool {
	names := func(list string) bool { return slices.Contains(TaskNames(list), task) }
	inWorkload := func(w Workload) bool { return slices.ContainsFunc(slices.Collect(maps.Values(w.Annotations)), names) }
	inOp := func(op Op) bool { return names(op.Text) }
	ofApp := s.HasApp && (task == AppMigrate || task == AppSmoke || task == AppAlter)
	return ofApp || slices.ContainsFunc(s.Workloads, inWorkload) || slices.ContainsFunc(s.Ops, inOp)
}

// TaskNames returns the names in an annotation's list, without their modes.
func TaskNames(list string) []string {
	var names []string
	for item := range strings.SplitSeq(list, ",") {
		if name, _, _ := strings.Cut(item, ":"); name != "" {
			names = append(names, name)
		}
	}
	return names
}
