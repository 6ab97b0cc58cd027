// This program prints each failed release, once, even if it was not running at the time.
//
//	NATS_URL=nats://subscriber:PASSWORD@127.0.0.1:4222 go run .
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/bookend-dev/bookend/proto/subject"
	"github.com/bookend-dev/bookend/proto/subscriber"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	conn, err := nats.Connect(os.Getenv("NATS_URL"), nats.MaxReconnects(-1))
	if err != nil {
		return err
	}
	defer conn.Close()
	js, err := jetstream.New(conn)
	if err != nil {
		return err
	}
	options := subscriber.Options{
		Name:    "failures-go",
		Filters: []string{subject.Subject{Type: subject.ReleaseFailed}.Filter()},
		OnError: func(err error) { log.Print(err) },
	}
	return subscriber.Subscribe(ctx, js, options, func(_ context.Context, m subscriber.Message) error {
		_, err := fmt.Printf("%s/%s: %q\n",
			m.Data.GetWorkload().GetNamespace(), m.Data.GetWorkload().GetName(), m.Data.GetMessage())
		return err
	})
}
