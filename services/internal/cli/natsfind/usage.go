package natsfind

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

const monitorPort = "8222"

// Usage is how full one NATS server is, in bytes. A limit of 0 is none.
type Usage struct {
	Pod                 string
	Disk, DiskLimit     int64
	Memory, MemoryLimit int64
}

// Usages asks each ready server of the NATS that the chart runs in this namespace.
func Usages(ctx context.Context, config *rest.Config, namespace string) ([]Usage, error) {
	clients, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	t := &tunnel{config: config, clients: clients, namespace: namespace}
	pods, err := t.readyPods(ctx)
	if err != nil {
		return nil, err
	}
	var all []Usage
	for _, pod := range pods {
		usage := Usage{Pod: pod.Name}
		for _, c := range pod.Spec.Containers {
			if c.Name == "nats" {
				usage.MemoryLimit = c.Resources.Limits.Memory().Value()
			}
		}
		if err := t.readUsage(ctx, &usage); err != nil {
			return nil, fmt.Errorf("ask %s: %w", pod.Name, err)
		}
		all = append(all, usage)
	}
	return all, nil
}

func (t *tunnel) readUsage(ctx context.Context, usage *Usage) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://127.0.0.1/varz", http.NoBody)
	if err != nil {
		return err
	}
	client := http.Client{Timeout: dialTimeout, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return t.open(ctx, usage.Pod, monitorPort)
		},
	}}
	reply, err := client.Do(req)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	var varz struct {
		Mem       int64
		JetStream struct {
			Config struct {
				MaxStorage int64 `json:"max_storage"`
			}
			Stats struct{ Storage int64 }
		}
	}
	err = json.NewDecoder(reply.Body).Decode(&varz)
	usage.Memory, usage.Disk, usage.DiskLimit = varz.Mem, varz.JetStream.Stats.Storage, varz.JetStream.Config.MaxStorage
	return err
}
