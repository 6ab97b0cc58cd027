package plan

import "slices"

// Cycle returns a path of `after` that leads from the task back to itself, or nil.
func Cycle(start string, after func(task string) []string) []string {
	seen := map[string]bool{}
	var walk func(path []string) []string
	walk = func(path []string) []string {
		for _, next := range after(path[len(path)-1]) {
			if next == start {
				return append(path, next)
			}
			if seen[next] {
				continue
			}
			seen[next] = true
			if cycle := walk(append(slices.Clip(path), next)); cycle != nil {
				return cycle
			}
		}
		return nil
	}
	return walk([]string{start})
}
