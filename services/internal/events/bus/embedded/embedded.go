// Package embedded runs a JetStream server inside a lone watcher.
package embedded

import (
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

// Options configure the server.
type Options struct {
	Address, Dir   string
	User, Password string
}

// Server is a running server.
type Server struct{ *server.Server }

// Start returns a server that has every write on disk before it acknowledges it.
func Start(o Options) (Server, error) {
	address, err := netip.ParseAddrPort(o.Address)
	if err != nil {
		return Server{}, fmt.Errorf("--nats-listen: %w", err)
	}
	if !address.Addr().IsLoopback() && (o.User == "" || o.Password == "") {
		return Server{}, errors.New("--nats-listen is not on loopback, so it needs --nats-user and --nats-password")
	}
	s, err := server.NewServer(&server.Options{
		Host: address.Addr().String(), Port: int(address.Port()), Username: o.User, Password: o.Password,
		JetStream: true, StoreDir: o.Dir, SyncAlways: true, NoSigs: true,
	})
	if err != nil {
		return Server{}, fmt.Errorf("embedded NATS: %w", err)
	}
	log := &logger{}
	s.SetLogger(log, false, false)
	s.Start()
	for log.fatal.Load() == nil {
		if s.ReadyForConnections(100 * time.Millisecond) {
			return Server{s}, nil
		}
	}
	s.Shutdown()
	return Server{}, fmt.Errorf("embedded NATS: %s", *log.fatal.Load())
}

// Stop returns once the store is closed.
func (s Server) Stop() {
	s.Shutdown()
	s.WaitForShutdown()
}

// logger keeps a fatal error, which the server reports in no other way.
type logger struct{ fatal atomic.Pointer[string] }

func (l *logger) Fatalf(format string, v ...any) { l.fatal.Store(new(fmt.Sprintf(format, v...))) }
func (*logger) Errorf(format string, v ...any)   { slog.Error(fmt.Sprintf(format, v...), "from", "nats") }
func (*logger) Warnf(format string, v ...any)    { slog.Warn(fmt.Sprintf(format, v...), "from", "nats") }
func (*logger) Noticef(string, ...any)           {}
func (*logger) Debugf(string, ...any)            {}
func (*logger) Tracef(string, ...any)            {}
