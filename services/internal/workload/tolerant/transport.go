package tolerant

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	kjson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/bookend-dev/bookend/services/internal/workload"
)

// Transport takes what cannot be read out of the API server's answers, and marks those objects for workload.Unreadable.
// It works on the answers because controller-runtime's client takes no decoder.
func Transport(scheme *runtime.Scheme) func(http.RoundTripper) http.RoundTripper {
	kinds := map[schema.GroupVersionResource]kind{}
	known := scheme.AllKnownTypes()
	for gvk, object := range known {
		// The API server has Go types for its own kinds, and so stores nothing that does not fit them.
		isCustom := strings.Contains(gvk.Group, ".") && !strings.HasSuffix(gvk.Group, ".k8s.io")
		if list := known[gvk.GroupVersion().WithKind(gvk.Kind+"List")]; list != nil && isCustom {
			resource, _ := meta.UnsafeGuessKindToResource(gvk)
			kinds[resource] = kind{object: object, list: list}
		}
	}
	return func(next http.RoundTripper) http.RoundTripper { return transport{next: next, kinds: kinds} }
}

type transport struct {
	next  http.RoundTripper
	kinds map[schema.GroupVersionResource]kind
}

// resourcePath captures the group, the version, the resource, and the object's name if there is one.
var resourcePath = regexp.MustCompile(`/apis/([^/]+)/([^/]+)/(?:namespaces/[^/]+/)?([^/]+)(/.+)?$`)

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.next.RoundTrip(request)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices ||
		!strings.HasPrefix(response.Header.Get("Content-Type"), runtime.ContentTypeJSON) {
		return response, err
	}
	path := resourcePath.FindStringSubmatch(request.URL.Path)
	if path == nil || request.Method == http.MethodDelete {
		return response, nil
	}
	k, known := t.kinds[schema.GroupVersionResource{Group: path[1], Version: path[2], Resource: path[3]}]
	if !known {
		return response, nil
	}
	mend := k.mendObject
	if request.URL.Query().Has("watch") {
		mend = k.mendEvent
	} else if request.Method == http.MethodGet && path[4] == "" {
		mend = k.mendList
	}
	response.Body = &mendedBody{Closer: response.Body, lines: bufio.NewReader(response.Body), mend: mend}
	response.ContentLength = -1
	return response, nil
}

// mendedBody mends each line, because the API server writes one for each object, list or watch event.
type mendedBody struct {
	io.Closer
	lines  *bufio.Reader
	mend   func([]byte) []byte
	unread bytes.Reader
	err    error
}

func (b *mendedBody) Read(p []byte) (int, error) {
	for b.unread.Len() == 0 {
		if b.err != nil {
			return 0, b.err
		}
		var line []byte
		line, b.err = b.lines.ReadBytes('\n')
		if len(line) > 0 {
			b.unread.Reset(b.mend(line))
		}
	}
	return b.unread.Read(p)
}

// kind has the Go types of a custom resource. Its methods leave alone what is not such an object, list or event.
type kind struct{ object, list reflect.Type }

func (k kind) mendObject(data []byte) []byte {
	kept, problem := prune("", data, fitsInto(k.object))
	var object map[string]json.RawMessage
	var metadata metav1.ObjectMeta
	if problem == nil || json.Unmarshal(kept, &object) != nil || json.Unmarshal(object["metadata"], &metadata) != nil {
		return data
	}
	metav1.SetMetaDataAnnotation(&metadata, workload.UnreadableAnnotation, problem.Error())
	object["metadata"] = encode(metadata)
	return encode(object)
}

func (k kind) mendList(data []byte) []byte {
	var list map[string]json.RawMessage
	var items []json.RawMessage
	if fitsInto(k.list)(data) == nil || json.Unmarshal(data, &list) != nil ||
		json.Unmarshal(list["items"], &items) != nil {
		return data
	}
	for i := range items {
		items[i] = k.mendObject(items[i])
	}
	list["items"] = encode(items)
	return encode(list)
}

func (k kind) mendEvent(data []byte) []byte {
	var event metav1.WatchEvent
	if kjson.Unmarshal(data, &event) != nil || event.Type == string(watch.Error) {
		return data
	}
	mended := k.mendObject(event.Object.Raw)
	if bytes.Equal(mended, event.Object.Raw) {
		return data
	}
	event.Object.Raw = mended
	return encode(event)
}
