package faults

import (
	"context"
	"io"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/testcontainers/testcontainers-go"

	h "github.com/bookend-dev/bookend/test/harness"
)

// backend is a watcher as a Service's endpoints would show it.
type backend struct {
	mu sync.Mutex
	ip string
	// lost is closed when the watcher stops being ready.
	lost chan struct{}
}

func (b *backend) set(ip string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if ip != b.ip {
		close(b.lost)
		b.ip, b.lost = ip, make(chan struct{})
	}
}

func (b *backend) get() (string, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.ip, b.lost
}

// balance stands in for the chart's Service: it passes each connection to the next watcher that is ready.
func balance(t *testing.T, address string, watchers []testcontainers.Container) {
	t.Helper()
	ctx := t.Context()
	l, err := (&net.ListenConfig{}).Listen(ctx, "tcp", address)
	h.Check(t, err)
	context.AfterFunc(ctx, func() { _ = l.Close() })
	var backends []*backend
	for _, c := range watchers {
		b := &backend{lost: make(chan struct{})}
		backends = append(backends, b)
		go func() {
			for tick := time.Tick(500 * time.Millisecond); ctx.Err() == nil; <-tick {
				ip, err := ready(ctx, c)
				if err != nil {
					ip = ""
				}
				b.set(ip)
			}
		}()
	}
	go func() {
		for conn, err := l.Accept(); err == nil; conn, err = l.Accept() {
			backends = append(backends[1:], backends[0])
			go forward(ctx, conn, slices.Clone(backends))
		}
	}()
}

func forward(ctx context.Context, conn net.Conn, backends []*backend) {
	defer conn.Close()
	for _, b := range backends {
		ip, lost := b.get()
		if ip == "" {
			continue
		}
		upstream, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "tcp", ip+":9443")
		if err != nil {
			continue
		}
		defer upstream.Close()
		closed := make(chan error, 2)
		go func() { _, err := io.Copy(upstream, conn); closed <- err }()
		go func() { _, err := io.Copy(conn, upstream); closed <- err }()
		select {
		case <-closed:
		case <-lost:
		}
		return
	}
}
