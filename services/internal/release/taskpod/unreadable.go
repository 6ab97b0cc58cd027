package taskpod

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	kjson "sigs.k8s.io/json"
)

// unreadableField returns the path of a value that a pod template cannot have, like 2GB for an amount of memory.
// The decoder's errors lack that path, so this looks for the smallest part that fails alone. within puts a part back
// into a whole template.
func unreadableField(part json.RawMessage, within func(json.RawMessage) json.RawMessage) (path string, err error) {
	decode := func(value json.RawMessage) error {
		return kjson.UnmarshalCaseSensitivePreserveInts(within(value), &corev1.PodTemplateSpec{})
	}
	if err = decode(part); err == nil {
		return "", nil
	}
	// A part is an object, a list or neither, so at least one of these stays empty.
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	_, _ = json.Unmarshal(part, &fields), json.Unmarshal(part, &items)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		path, err := unreadableField(fields[name], func(value json.RawMessage) json.RawMessage {
			object, _ := json.Marshal(map[string]json.RawMessage{name: value})
			return within(object)
		})
		if err != nil && decode([]byte("{}")) == nil {
			return "." + name + path, err
		}
	}
	for i, item := range items {
		path, err := unreadableField(item, func(value json.RawMessage) json.RawMessage {
			return within(fmt.Appendf(nil, "[%s]", value))
		})
		if err != nil && decode([]byte("[]")) == nil {
			return fmt.Sprintf("[%d]%s", i, path), err
		}
	}
	if errors.Is(err, resource.ErrFormatWrong) || errors.Is(err, resource.ErrSuffix) {
		return "", errors.New("it is not an amount like 2Gi or 500m")
	}
	return "", errors.New("its value has the wrong type")
}
