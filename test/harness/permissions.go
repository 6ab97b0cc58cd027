package harness

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
)

// CheckNATSUsers ends the test if a subscriber or a runner of the pool default may do more than its part.
// otherPools are those that the server has a user for, beside that one.
func CheckNATSUsers(t *testing.T, url, subscriberPassword, runnerPassword string, otherPools ...string) {
	t.Helper()
	var othersRequests []string
	for _, pool := range otherPools {
		othersRequests = append(othersRequests, "$JS.API.CONSUMER.MSG.NEXT.BOOKEND.bookend_default_pool_"+pool)
	}
	const task = "bookend.default.shop.deployment.web.task."
	requests := []string{
		task + "requested.default.t.r", task + "cancelled.default.t.r",
		"bookend.default.shop.deployment.web.release.passed.1",
	}
	admin := []string{
		"$JS.API.STREAM.DELETE.BOOKEND", "$JS.API.STREAM.PURGE.BOOKEND", "$JS.API.STREAM.UPDATE.BOOKEND",
		"$JS.API.STREAM.MSG.DELETE.BOOKEND",
		"$JS.API.CONSUMER.CREATE.BOOKEND", "$JS.API.CONSUMER.CREATE.BOOKEND.bookend_default_watcher",
		"$JS.API.CONSUMER.DELETE.BOOKEND.bookend_default_watcher",
		"$JS.API.CONSUMER.MSG.NEXT.BOOKEND.bookend_default_watcher",
		"$JS.ACK.BOOKEND.bookend_default_watcher.1.1.1.1.0", "replay.x",
	}
	for _, user := range []struct {
		name, password string
		denied         []string
	}{
		{"subscriber", subscriberPassword, []string{
			task + "succeeded.default.t.r.result", task + "started.default.t.r",
			"$JS.API.CONSUMER.MSG.NEXT.BOOKEND.bookend_default_pool_default",
			"$JS.ACK.BOOKEND.bookend_default_pool_default.1.1.1.1.0",
		}},
		{"runner-default", runnerPassword, []string{task + "succeeded.other.t.r.result", task + "failed.other.t.r.result"}},
	} {
		conn, err := nats.Connect(url, nats.UserInfo(user.name, user.password),
			nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}))
		Check(t, err)
		defer conn.Close()
		for _, denied := range slices.Concat(user.denied, requests, othersRequests, admin) {
			// The server's refusal comes before its answer to the flush.
			Check(t, errors.Join(conn.Publish(denied, nil), conn.Flush()))
			Contains(t, fmt.Sprint(conn.LastError()), fmt.Sprintf("Permissions Violation for Publish to %q", denied))
		}
	}
	_, err := nats.Connect(url)
	Contains(t, fmt.Sprint(err), "Authorization Violation")

	conn, err := nats.Connect(url, nats.UserInfo("subscriber", subscriberPassword))
	Check(t, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	Check(t, err)
	own, err := js.CreateConsumer(t.Context(), subject.Stream,
		jetstream.ConsumerConfig{Durable: "audit", FilterSubject: subject.All})
	Check(t, err)
	msg, err := own.Next()
	Check(t, err)
	Check(t, errors.Join(msg.DoubleAck(t.Context()), js.DeleteConsumer(t.Context(), subject.Stream, "audit")))
}
