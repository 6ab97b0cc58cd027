// Prints each failed release, even if this program was not running at the time.
//
//   npm install && NATS_URL=nats://127.0.0.1:4222 NATS_USER=subscriber NATS_PASSWORD=… node failures.js
import { AckPolicy, jetstream, jetstreamManager } from "@nats-io/jetstream";
import { connect } from "@nats-io/transport-node";

const { NATS_URL: servers, NATS_USER: user, NATS_PASSWORD: pass } = process.env;
const conn = await connect({ servers, user, pass, maxReconnectAttempts: -1 });

const manager = await jetstreamManager(conn);
await manager.consumers.add("BOOKEND", {
  durable_name: "failures-js",
  filter_subject: "bookend.*.*.*.*.release.failed.>",
  ack_policy: AckPolicy.Explicit,
  max_ack_pending: 1, // keeps the order through redeliveries
});

const consumer = await jetstream(conn).consumers.get("BOOKEND", "failures-js");
for await (const message of await consumer.consume()) {
  const { data } = message.json();
  console.log(`${data.workload.namespace}/${data.workload.name}: ${JSON.stringify(data.message)}`);
  message.ack();
}
