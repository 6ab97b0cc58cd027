// Package bus connects Bookend's programs to NATS JetStream.
package bus

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/validation"
)

// Options say how to reach NATS.
type Options struct {
	URL, User, Password, Creds string
	CA, Cert, Key              string
}

// AddFlags adds the --nats-… flags.
func (o *Options) AddFlags(flags *pflag.FlagSet, urlUsage string) {
	flags.StringVar(&o.URL, "nats-url", "", urlUsage)
	flags.StringVar(&o.User, "nats-user", "", "NATS user name")
	flags.StringVar(&o.Password, "nats-password", "", "NATS password; best set in the environment")
	flags.StringVar(&o.Creds, "nats-creds", "", "NATS credentials file")
	flags.StringVar(&o.CA, "nats-ca", "", "file of the certificates that sign the NATS server's")
	flags.StringVar(&o.Cert, "nats-cert", "", "client certificate file for NATS")
	flags.StringVar(&o.Key, "nats-key", "", "key file of --nats-cert")
}

// CheckName refuses a cluster or pool name that cannot be one token of a subject.
func CheckName(flag, name string) error {
	if len(validation.IsDNS1123Label(name)) > 0 {
		return fmt.Errorf("%s: %q must be 1 to 63 lower-case letters, digits and hyphens", flag, name)
	}
	return nil
}

// Conn is a connection that comes back by itself, however long NATS is away.
type Conn struct {
	NATS *nats.Conn
	JS   jetstream.JetStream
	// Version is that of the program, for its consumers to show.
	Version string

	mu     sync.Mutex
	stream jetstream.Stream
}

// ErrDisconnected is returned at once while NATS is away, so that no caller waits for a timeout.
var ErrDisconnected = errors.New("NATS is not connected")

// Connect returns a service's connection, which need not be up yet.
func Connect(o Options, name string, extra ...nats.Option) (*Conn, error) {
	return Dial(o, name, append(extra,
		nats.RetryOnFailedConnect(true),
		nats.IgnoreAuthErrorAbort(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				slog.Warn("lost NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(nc *nats.Conn) { slog.Info("reached NATS again", "server", nc.ConnectedServerName()) }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { slog.Error("NATS refused", "error", err) }),
	)...)
}

// Dial returns a connection that is up, or why there is none.
func Dial(o Options, name string, extra ...nats.Option) (*Conn, error) {
	opts := append([]nats.Option{
		nats.Name(name),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(250 * time.Millisecond),
		// A dead link shows within seconds, and nothing that was reported as failed is sent later from a buffer.
		nats.PingInterval(2 * time.Second),
		nats.MaxPingsOutstanding(3),
		nats.ReconnectBufSize(-1),
		// The default prints. A caller learns of a refusal from its own call.
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
	}, extra...)
	if o.User != "" {
		opts = append(opts, nats.UserInfo(o.User, o.Password))
	}
	if o.Creds != "" {
		opts = append(opts, nats.UserCredentials(o.Creds))
	}
	if o.CA != "" {
		opts = append(opts, nats.RootCAs(o.CA))
	}
	if o.Cert != "" {
		opts = append(opts, nats.ClientCert(o.Cert, o.Key))
	}
	nc, err := nats.Connect(o.URL, opts...)
	if err != nil {
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	js, err := jetstream.New(nc)
	if err != nil {
		nc.Close()
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	return &Conn{NATS: nc, JS: js}, nil
}

// Close ends the connection.
func (c *Conn) Close() { c.NATS.Close() }

// Up returns nil while the connection is up.
func (c *Conn) Up() error {
	if c.NATS.IsConnected() {
		return nil
	}
	return errors.Join(ErrDisconnected, c.NATS.LastError())
}
