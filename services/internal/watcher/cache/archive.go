package cache

import (
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"weak"

	"github.com/klauspost/compress/zstd"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/bookend-dev/bookend/proto/api/v1alpha1"
	"github.com/bookend-dev/bookend/services/internal/release"
)

// archive compresses the Releases that are at rest. They are nine in ten, and only their own workload reads them.
type archive struct {
	start    sync.Once
	startErr error
	encoder  *zstd.Encoder
	decoder  *zstd.Decoder
}

// archived stands in an informer for a Release that is at rest.
type archived struct {
	metav1.ObjectMeta
	// workload is the Release's key in the index by workload.
	workload string
	content  []byte

	mu sync.Mutex
	// opened spares a release in progress from decoding its history in each reconcile.
	opened weak.Pointer[v1alpha1.Release]
}

func (a *archive) put(rel *v1alpha1.Release) (*archived, error) {
	content, err := json.Marshal(rel)
	if err != nil {
		return nil, err
	}
	if a.start.Do(func() { a.useDictionary(content) }); a.startErr != nil {
		return nil, a.startErr
	}
	return &archived{
		ObjectMeta: metav1.ObjectMeta{Namespace: rel.Namespace, Name: rel.Name, ResourceVersion: rel.ResourceVersion},
		workload:   release.KeyOf(rel).String(),
		// The encoder leaves spare room in its result, and a copy has none.
		content: append([]byte(nil), a.encoder.EncodeAll(content, nil)...),
	}, nil
}

// useDictionary takes one Release as the model for all, since they have most of their text in common.
func (a *archive) useDictionary(model []byte) {
	var errs [2]error
	a.encoder, errs[0] = zstd.NewWriter(nil, zstd.WithEncoderDictRaw(1, model), zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<16))
	a.decoder, errs[1] = zstd.NewReader(nil, zstd.WithDecoderDictRaw(1, model))
	a.startErr = errors.Join(errs[:]...)
}

func (a *archive) open(kept *archived) (*v1alpha1.Release, error) {
	kept.mu.Lock()
	defer kept.mu.Unlock()
	if rel := kept.opened.Value(); rel != nil {
		return rel, nil
	}
	rel := &v1alpha1.Release{}
	content, err := a.decoder.DecodeAll(kept.content, nil)
	if err := errors.Join(err, json.Unmarshal(content, rel)); err != nil {
		return nil, fmt.Errorf("read Release %s from the cache: %w", kept.Name, err)
	}
	kept.opened = weak.Make(rel)
	return rel, nil
}
