// A runner for the pool "js", whose tasks pass if their first argument is the release's image. docs/runners.md has the steps.
//
//   npm install && NATS_URL=nats://127.0.0.1:4222 NATS_USER=runner-js NATS_PASSWORD=… node runner.js
import { AckPolicy, jetstream, jetstreamManager } from "@nats-io/jetstream";
import { connect, headers } from "@nats-io/transport-node";

const [cluster, pool] = ["default", "js"];
const wrongLastSequence = 10071;
const { NATS_URL: servers, NATS_USER: user, NATS_PASSWORD: pass } = process.env;
const conn = await connect({ servers, user, pass, maxReconnectAttempts: -1 });
const [js, manager] = [jetstream(conn), await jetstreamManager(conn, { checkAPI: false })];

const name = `bookend_${cluster}_pool_${pool}`;
await manager.consumers.add("BOOKEND", {
  durable_name: name,
  filter_subject: `bookend.${cluster}.*.*.*.task.requested.${pool}.>`,
  ack_policy: AckPolicy.Explicit,
  max_ack_pending: -1,
});
const consumer = await js.consumers.get("BOOKEND", name);

for (;;) {
  const message = await consumer.next();
  if (message) {
    await handle(message.json());
    message.ack();
  }
}

async function handle(event) {
  const { request, release } = event.data;
  if (Date.now() > Date.parse(request.startBy) || !(await publishFirst(event, "started", {}))) return;
  const cancelled = await manager.streams.getMessage("BOOKEND", { last_by_subj: subject(event, "cancelled") });
  const result = cancelled ? { outcome: "cancelled" } : run(request, release);
  await publishFirst(event, result.outcome === "succeeded" ? "succeeded" : "failed", { result });
}

// It returns at once. Longer work must call message.working(), and heed the timeout and cancellations.
function run(request, release) {
  const image = release.images[0].image;
  return request.args?.[0] === image ? { outcome: "succeeded" } : { outcome: "failed", message: `${image} is not expected` };
}

function subject(event, verb, suffix = "") {
  return event.subject.split(".").with(6, verb).join(".") + suffix;
}

// publishFirst returns false if another runner was first.
async function publishFirst(event, verb, more) {
  const { workload, release, run } = event.data;
  const to = subject(event, verb, more.result ? ".result" : "");
  const guard = headers();
  guard.set("Nats-Expected-Last-Subject-Sequence", "0");
  guard.set("Nats-Expected-Last-Subject-Sequence-Subject", more.result ? subject(event, "*", ".result") : to);
  const reply = {
    ...event, id: `${run.id}-${verb}`, type: `dev.bookend.task.${verb}.v1`, subject: to, time: new Date().toISOString(),
    data: { workload, release, run, ...more },
  };
  try {
    await js.publish(to, JSON.stringify(reply), { headers: guard });
    return true;
  } catch (error) {
    if (error.code === wrongLastSequence) return false;
    throw error;
  }
}
