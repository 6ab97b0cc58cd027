package subject

// resultToken ends both result subjects, so that one filter guards against a second result of either kind.
const resultToken = "result"

// As returns the subject of another event about the same attempt. s must be a task's subject.
func (s Subject) As(t Type) Subject {
	s.Type = t
	s.Detail = []string{s.Pool(), s.detail(1), s.RunID()}
	if t == TaskSucceeded || t == TaskFailed {
		s.Detail = append(s.Detail, resultToken)
	}
	return s
}

// ResultFilter matches the attempt's result, whether it succeeded or failed.
func (s Subject) ResultFilter() string {
	s = s.As(TaskSucceeded)
	s.Type = "task."
	return s.Filter()
}

// Pool returns the pool in a task's subject.
func (s Subject) Pool() string { return s.detail(0) }

// RunID returns the attempt's id in a task's subject.
func (s Subject) RunID() string { return s.detail(2) }

func (s Subject) detail(i int) string {
	if i >= len(s.Detail) {
		return ""
	}
	return s.Detail[i]
}

// PoolFilter matches one type of task event for one pool of a cluster.
func PoolFilter(cluster, pool string, t Type) string {
	return Subject{Cluster: cluster, Type: t, Detail: []string{pool, ">"}}.Filter()
}

// RunnerConsumer names the durable consumer that the runners of a pool share.
func RunnerConsumer(cluster, pool string) string { return "bookend_" + cluster + "_pool_" + pool }

// WatcherConsumer names the durable consumer through which a cluster's watcher reads results.
func WatcherConsumer(cluster string) string { return "bookend_" + cluster + "_watcher" }

// SubscriberConsumer names the durable consumer that the watcher makes for a subscriber that is limited to some
// namespaces.
func SubscriberConsumer(cluster, name string) string {
	return "bookend_" + cluster + "_subscriber_" + name
}
