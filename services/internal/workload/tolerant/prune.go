// Package tolerant reads custom resources that their Go types cannot hold, such as one with a number that is too large.
// A schema lets such a value be stored, and one of them would otherwise fail every list and watch of its kind.
package tolerant

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	kjson "k8s.io/apimachinery/pkg/util/json"
)

// Unmarshal reads every field of the object that it can. Its error names the first field that it had to leave out.
func Unmarshal(data []byte, into runtime.Object) error {
	if kjson.Unmarshal(data, into) == nil {
		return nil
	}
	kept, problem := prune("", data, fitsInto(reflect.TypeOf(into).Elem()))
	reflect.ValueOf(into).Elem().SetZero()
	return cmp.Or(problem, kjson.Unmarshal(kept, into))
}

// fits returns why a value cannot be read, at its place in the object.
type fits func(json.RawMessage) error

func fitsInto(t reflect.Type) fits {
	return func(data json.RawMessage) error { return kjson.Unmarshal(data, reflect.New(t).Interface()) }
}

// prune returns the value without the parts that do not fit, and what is wrong with the first of those.
func prune(path string, value json.RawMessage, check fits) (_ json.RawMessage, first error) {
	err := check(value)
	if err == nil {
		return value, nil
	}
	var fields map[string]json.RawMessage
	var items []json.RawMessage
	switch {
	case json.Unmarshal(value, &fields) == nil && check([]byte("{}")) == nil:
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			fields[name], err = prune(path+"."+name, fields[name], func(field json.RawMessage) error {
				return check(encode(map[string]json.RawMessage{name: field}))
			})
			first = cmp.Or(first, err)
		}
		maps.DeleteFunc(fields, func(_ string, field json.RawMessage) bool { return field == nil })
		return encode(fields), first
	case json.Unmarshal(value, &items) == nil && check([]byte("[]")) == nil:
		for i := range items {
			items[i], err = prune(fmt.Sprintf("%s[%d]", path, i), items[i], func(item json.RawMessage) error {
				return check(encode([]json.RawMessage{item}))
			})
			first = cmp.Or(first, err)
		}
		return encode(items), first
	}
	return nil, fmt.Errorf("%.200s: %.300w", strings.TrimPrefix(path, "."), err)
}

// encode cannot fail, because its parts have been parsed or encoded before.
func encode[T any](value T) json.RawMessage {
	data, _ := json.Marshal(value)
	return data
}
