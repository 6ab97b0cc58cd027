// Package subject names the NATS subjects of Bookend's events:
//
//	bookend.<cluster>.<namespace>.<kind>.<name>.<noun>.<verb>.<detail…>
package subject

import (
	"fmt"
	"strings"
)

const (
	// Stream is the JetStream stream that holds every event.
	Stream = "BOOKEND"
	// All matches every event.
	All = root + ".>"

	root = "bookend"
)

// Subject is the parsed form of an event's subject. Its names are as Kubernetes spells them, dots included.
type Subject struct {
	Cluster   string
	Namespace string
	// Kind is in lower case.
	Kind string
	Name string
	Type Type
	// Detail has at least one token. For a task it is the pool, the task and the run.
	Detail []string
}

// String returns the subject to publish on.
func (s Subject) String() string {
	return s.join(func(name string) string { return name })
}

// Filter returns a subject to subscribe to, in which every empty part matches anything.
func (s Subject) Filter() string {
	filter := s.join(func(name string) string {
		if name == "" {
			return "*"
		}
		return name
	})
	if len(s.Detail) == 0 {
		return filter + ".>"
	}
	return filter
}

func (s Subject) join(fill func(string) string) string {
	tokens := append([]string{
		root, s.Cluster, s.Namespace, strings.ToLower(s.Kind), s.Name, s.Type.Noun(), s.Type.Verb(),
	}, s.Detail...)
	for i, token := range tokens {
		tokens[i] = fill(strings.ReplaceAll(token, ".", "_"))
	}
	return strings.Join(tokens, ".")
}

// Parse reads a subject. It accepts nouns and verbs that this version does not know.
func Parse(subject string) (Subject, error) {
	tokens := strings.Split(subject, ".")
	if len(tokens) < 8 || tokens[0] != root {
		return Subject{}, fmt.Errorf("subject %q is not bookend.<cluster>.<namespace>.<kind>.<name>.<noun>.<verb>.<detail>",
			subject)
	}
	// No Kubernetes name holds an underscore, so this undoes String exactly.
	for i, token := range tokens {
		tokens[i] = strings.ReplaceAll(token, "_", ".")
	}
	return Subject{
		Cluster: tokens[1], Namespace: tokens[2], Kind: tokens[3], Name: tokens[4],
		Type: Type(tokens[5] + "." + tokens[6]), Detail: tokens[7:],
	}, nil
}
