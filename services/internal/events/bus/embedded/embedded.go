// Package embedded runs a JetStream server inside a lone watcher.
package embedded

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/bookend-dev/bookend/services/internal/events/pause"
)

// Options configure the server.
type Options struct {
	Address, Dir   string
	User, Password string
}

// Server is a running server. It starts again by itself after a full disk, which NATS does not.
type Server struct {
	options *server.Options
	running atomic.Pointer[server.Server]
	// stop ends the supervision, and stopped is closed once the store is.
	stop    context.CancelFunc
	stopped chan struct{}
}

// Start returns a server that has every write on disk before it acknowledges it.
func Start(o Options) (*Server, error) {
	address, err := netip.ParseAddrPort(o.Address)
	if err != nil {
		return nil, fmt.Errorf("--nats-listen: %w", err)
	}
	if !address.Addr().IsLoopback() && (o.User == "" || o.Password == "") {
		return nil, errors.New("--nats-listen is not on loopback, so it needs --nats-user and --nats-password")
	}
	s := &Server{stopped: make(chan struct{}), options: &server.Options{
		Host: address.Addr().String(), Port: int(address.Port()), Username: o.User, Password: o.Password,
		JetStream: true, StoreDir: o.Dir, SyncAlways: true, NoSigs: true,
	}}
	if err := s.start(); err != nil {
		return nil, fmt.Errorf("embedded NATS: %w", err)
	}
	// NATS takes its limit from the free space. Started again while the disk is still full, it would store nothing more.
	s.options.JetStreamMaxStore = s.running.Load().JetStreamConfig().MaxStore
	var ctx context.Context
	ctx, s.stop = context.WithCancel(context.Background())
	go s.supervise(ctx)
	return s, nil
}

func (s *Server) start() error {
	next, err := server.NewServer(s.options.Clone())
	if err != nil {
		return err
	}
	log := &logger{}
	next.SetLogger(log, false, false)
	next.Start()
	for log.fatal.Load() == nil {
		if next.ReadyForConnections(100 * time.Millisecond) {
			s.running.Store(next)
			return nil
		}
	}
	next.Shutdown()
	return errors.New(*log.fatal.Load())
}

// checkInterval is longer than a restart takes, so that a release can say what was wrong before it.
const checkInterval = 15 * time.Second

func (s *Server) supervise(ctx context.Context) {
	defer close(s.stopped)
	defer s.shutDown()
	for pause.For(ctx, checkInterval) {
		running := s.running.Load()
		if running.Running() && running.Healthz(nil).Error == "" {
			continue
		}
		s.shutDown()
		slog.Warn("started NATS again, because it could not store events", "error", s.start())
	}
}

func (s *Server) shutDown() {
	s.running.Load().Shutdown()
	s.running.Load().WaitForShutdown()
}

// InProcessConn implements nats.InProcessConnProvider.
func (s *Server) InProcessConn() (net.Conn, error) { return s.running.Load().InProcessConn() }

// ClientURL returns where other programs reach it.
func (s *Server) ClientURL() string { return s.running.Load().ClientURL() }

// Stop returns once the store is closed.
func (s *Server) Stop() {
	s.stop()
	<-s.stopped
}

// logger keeps a fatal error, which the server reports in no other way.
type logger struct{ fatal atomic.Pointer[string] }

func (l *logger) Fatalf(format string, v ...any) { l.fatal.Store(new(fmt.Sprintf(format, v...))) }
func (*logger) Errorf(format string, v ...any)   { slog.Error(fmt.Sprintf(format, v...), "from", "nats") }
func (*logger) Warnf(format string, v ...any)    { slog.Warn(fmt.Sprintf(format, v...), "from", "nats") }
func (*logger) Noticef(string, ...any)           {}
func (*logger) Debugf(string, ...any)            {}
func (*logger) Tracef(string, ...any)            {}
