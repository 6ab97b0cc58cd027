package subscription

import "strings"

// Consumer names the subscription's durable consumer. With the UID in it, a new object of the same name starts afresh.
func Consumer(s *Object, cluster string) string {
	return consumerPrefix(cluster) + s.Namespace + "_" + string(s.UID)
}

// NamespaceOf returns that of the subscription to which a consumer belongs, or false if it belongs to none.
func NamespaceOf(consumer, cluster string) (string, bool) {
	rest, ours := strings.CutPrefix(consumer, consumerPrefix(cluster))
	namespace, uid, _ := strings.Cut(rest, "_")
	return namespace, ours && len(uid) == uidLength
}

const uidLength = 36

func consumerPrefix(cluster string) string { return "subscription_" + cluster + "_" }
