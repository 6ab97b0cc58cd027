package bench

import (
	"context"
	"fmt"

	clientv3 "go.etcd.io/etcd/client/v3"
)

// storedBytes returns the size in etcd of the burst's Releases and PodTemplates, without their earlier versions.
func (s *site) storedBytes(ctx context.Context) (size int, _ error) {
	etcd, err := s.DialEtcd()
	if err != nil {
		return 0, err
	}
	defer etcd.Close()
	for _, resource := range []string{"bookend.dev/releases", "podtemplates"} {
		found, err := etcd.Get(ctx, fmt.Sprintf("/registry/%s/%s/", resource, burstSpace), clientv3.WithPrefix())
		if err != nil {
			return 0, fmt.Errorf("read %s from etcd: %w", resource, err)
		}
		for _, stored := range found.Kvs {
			size += len(stored.Key) + len(stored.Value)
		}
	}
	return size, nil
}
