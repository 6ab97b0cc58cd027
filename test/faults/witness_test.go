package faults

import (
	"context"
	"crypto/rand"
	"regexp"
	"sync"
	"testing"

	clientv3 "go.etcd.io/etcd/client/v3"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"sigs.k8s.io/controller-runtime/pkg/client"

	h "github.com/bookend-dev/bookend/test/harness"
)

// turns is where the witness puts its own keys, among those of the cluster.
const turns = "/registry/faults/"

// witness reads every write from etcd. A watch through the API server has no order across kinds, and misses writes
// while that server is away.
type witness struct {
	etcd    *clientv3.Client
	decoder runtime.Decoder
	// players are by namespace. waiting has a function for each of the witness's own keys.
	players, waiting sync.Map
}

func startWitness(t *testing.T) *witness {
	t.Helper()
	etcd, err := world.DialEtcd()
	h.Check(t, err)
	t.Cleanup(func() { h.Check(t, etcd.Close()) })
	w := &witness{etcd: etcd, decoder: serializer.NewCodecFactory(world.Client.Scheme()).UniversalDeserializer()}
	changes := etcd.Watch(context.WithoutCancel(t.Context()), "/registry/", clientv3.WithPrefix(), clientv3.WithPrevKV())
	go func() {
		for batch := range changes {
			for _, change := range batch.Events {
				w.see(change)
			}
		}
	}()
	return w
}

// seenKinds matches the keys of what the checker looks at, and captures their namespace.
var seenKinds = regexp.MustCompile(`/(?:pods|deployments|statefulsets|daemonsets|rollouts|releases)/([^/]+)/[^/]+$`)

func (w *witness) see(change *clientv3.Event) {
	key := string(change.Kv.Key)
	if do, found := w.waiting.LoadAndDelete(key); found {
		do.(func())()
	}
	match := seenKinds.FindStringSubmatch(key)
	if match == nil {
		return
	}
	stored, found := w.players.Load(match[1])
	if !found {
		return
	}
	p, value, gone := stored.(*player), change.Kv.Value, change.Type == clientv3.EventTypeDelete
	if gone {
		value = change.PrevKv.Value
	}
	obj, err := runtime.Decode(w.decoder, value)
	if err != nil {
		p.T.Errorf("read %s: %v", key, err)
		return
	}
	p.saw(obj.(client.Object), gone)
}

// inTurn calls do after the witness has seen every write so far, and before it sees a later one.
func (w *witness) inTurn(ctx context.Context, do func()) {
	key, done := turns+rand.Text(), make(chan struct{})
	w.waiting.Store(key, func() { do(); close(done) })
	if _, err := w.etcd.Put(ctx, key, ""); err == nil {
		select {
		case <-done:
		case <-ctx.Done():
		}
	}
}
