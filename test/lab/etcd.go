package lab

import (
	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
)

// DialEtcd returns a client of the cluster's store, in which a test can see every write in its true order.
// The caller closes it.
func (c *Cluster) DialEtcd() (*clientv3.Client, error) {
	return clientv3.New(clientv3.Config{Endpoints: []string{c.etcdURL}, Logger: zap.NewNop()})
}
