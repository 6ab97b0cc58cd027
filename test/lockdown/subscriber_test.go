package lockdown

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/proto/subscriber"
	h "github.com/bookend-dev/bookend/test/harness"
	"github.com/bookend-dev/bookend/test/lab"
)

// connect logs in with what the user's Secret has.
func connect(chart *h.Space, user string) *nats.Conn {
	chart.T.Helper()
	roots, secret := x509.NewCertPool(), "bookend-"+user
	roots.AppendCertsFromPEM([]byte(chart.SecretValue("bookend-nats-tls", "ca.crt")))
	conn, err := nats.Connect(chart.BundledNATS(), func(o *nats.Options) error {
		o.User, o.Password = chart.SecretValue(secret, "user"), chart.SecretValue(secret, "password")
		o.InboxPrefix = chart.SecretValue(secret, "inbox")
		o.AsyncErrorCB = func(*nats.Conn, *nats.Subscription, error) {}
		return nats.Secure(&tls.Config{RootCAs: roots, ServerName: "bookend-nats.bookend.svc"})(o)
	})
	h.Check(chart.T, err)
	chart.T.Cleanup(conn.Close)
	return conn
}

// readUntil returns the namespaces of the events that a user gets, up to a success in shop.
func readUntil(chart *h.Space, user string, options subscriber.Options) map[string]bool {
	chart.T.Helper()
	js, err := jetstream.New(connect(chart, user))
	h.Check(chart.T, err)
	ctx, stop := context.WithTimeout(chart.T.Context(), lab.Patience)
	defer stop()
	namespaces := map[string]bool{}
	h.Check(chart.T, subscriber.Subscribe(ctx, js, options, func(_ context.Context, m subscriber.Message) error {
		if namespaces[m.Subject.Namespace] = true; m.Type() == subject.ReleaseSucceeded && m.Subject.Namespace == "shop" {
			stop()
		}
		return nil
	}))
	h.Equal(chart.T, "it got the success", errors.Is(ctx.Err(), context.Canceled), true)
	return namespaces
}

func checkLimitedSubscriber(chart *h.Space) {
	t := chart.T
	t.Helper()
	own, other := chart.SecretValue("bookend-subscriber-shop", "consumer"), subject.SubscriberConsumer("default", "cart")
	h.Equal(t, "the limited user's namespaces",
		readUntil(chart, "subscriber-shop", subscriber.Options{Name: own, Provided: true}), map[string]bool{"shop": true})
	h.Equal(t, "the unlimited user reads cart",
		readUntil(chart, "subscriber", subscriber.Options{Name: "audit"})["cart"], true)

	conn := connect(chart, "subscriber-shop")
	for _, denied := range []string{
		">", "bookend.>", "bookend.default.*.>", "bookend.default.cart.>", "_INBOX.>", "_INBOX_cart.>",
	} {
		_, err := conn.SubscribeSync(denied)
		// The server's refusal comes before its answer to the flush.
		h.Check(t, errors.Join(err, conn.Flush()))
		h.Contains(t, fmt.Sprint(conn.LastError()), fmt.Sprintf("Permissions Violation for Subscription to %q", denied))
	}
	for _, denied := range []string{
		"$JS.API.STREAM.INFO.BOOKEND", "$JS.API.STREAM.MSG.GET.BOOKEND", "$JS.API.DIRECT.GET.BOOKEND",
		"$JS.API.STREAM.SNAPSHOT.BOOKEND", "$JS.API.STREAM.CREATE.COPY", "$JS.API.CONSUMER.LIST.BOOKEND",
		"$JS.API.CONSUMER.CREATE.BOOKEND", "$JS.API.CONSUMER.CREATE.BOOKEND." + own, "$JS.API.CONSUMER.CREATE.BOOKEND.new",
		"$JS.API.CONSUMER.MSG.NEXT.BOOKEND." + other, "$JS.API.CONSUMER.DELETE.BOOKEND." + other,
		"$JS.API.CONSUMER.PAUSE.BOOKEND." + other, "$JS.API.CONSUMER.MSG.NEXT.BOOKEND.audit",
		"$JS.ACK.BOOKEND." + other + ".1.1.1.1.0", "$JS.ACK.BOOKEND." + other + ".BOOKEND." + own + ".1.1.1.1.0",
		"bookend.default.shop.deployment.web.release.passed.1",
	} {
		h.Check(t, errors.Join(conn.Publish(denied, nil), conn.Flush()))
		h.Contains(t, fmt.Sprint(conn.LastError()), fmt.Sprintf("Permissions Violation for Publish to %q", denied))
	}
}
