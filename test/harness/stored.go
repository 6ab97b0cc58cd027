package harness

import (
	"strings"
	"testing"
)

// Spoil replaces a part of a custom resource's JSON in etcd, past its schema and every webhook.
// The key is like bookend.dev/tasks/shop/migrate.
func (w *World) Spoil(t *testing.T, key, old, spoilt string) {
	t.Helper()
	etcd, err := w.DialEtcd()
	Check(t, err)
	defer etcd.Close()
	stored, err := etcd.Get(t.Context(), "/registry/"+key)
	Check(t, err)
	Equal(t, "objects at "+key, len(stored.Kvs), 1)
	value := string(stored.Kvs[0].Value)
	Contains(t, value, old)
	_, err = etcd.Put(t.Context(), "/registry/"+key, strings.Replace(value, old, spoilt, 1))
	Check(t, err)
}
