package workload

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// DigestOfValues hashes one sorted line for each value that is set, with the path that it has in a manifest.
// So the order of a struct's fields, new fields and `omitempty` make no difference.
func DigestOfValues[T any](object *T) string {
	var lines values
	lines.add("", reflect.ValueOf(object).Elem())
	slices.Sort(lines)
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return hex.EncodeToString(sum[:16])
}

type values []string

func (lines *values) add(path string, v reflect.Value) {
	if v.IsZero() {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		lines.addPresent(path, v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			lines.addPresent(path+"["+strconv.Itoa(i)+"]", v.Index(i))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			lines.addPresent(path+"["+strconv.Quote(key.String())+"]", value)
		}
	case reflect.Struct:
		lines.addStruct(path, v)
	default:
		lines.addText(path, fmt.Sprint(v.Interface()))
	}
}

// addPresent is for a value that counts even when it is empty, like `runAsUser: 0` or `emptyDir: {}`.
func (lines *values) addPresent(path string, v reflect.Value) {
	*lines = append(*lines, path)
	lines.add(path, v)
}

func (lines *values) addText(path, text string) {
	*lines = append(*lines, path+"="+strconv.Quote(text))
}

func (lines *values) addStruct(path string, v reflect.Value) {
	switch v.Type() {
	case reflect.TypeFor[resource.Quantity]():
		// 64Mi and 67108864 are one amount.
		if q, _ := reflect.TypeAssert[resource.Quantity](v); !q.IsZero() {
			amount, _ := new(big.Rat).SetString(q.AsDec().String())
			lines.addText(path, amount.RatString())
		}
	case reflect.TypeFor[intstr.IntOrString](), reflect.TypeFor[metav1.Time](), reflect.TypeFor[metav1.FieldsV1](),
		reflect.TypeFor[runtime.RawExtension]():
		// Each of these is one value in a manifest, and always encodes.
		text, _ := json.Marshal(v.Interface())
		lines.addText(path, string(text))
	default:
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() {
				lines.add(path+fieldName(v.Type().Field(i)), field)
			}
		}
	}
}

// fieldName is empty for a struct whose fields are inline.
func fieldName(field reflect.StructField) string {
	if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
		return "." + name
	}
	return ""
}
