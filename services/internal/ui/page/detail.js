import { badge, duration, el, when } from "./dom.js";

const main = document.getElementById("detail");
let latest = 0;

export function showNote(text) {
  latest++;
  delete main.dataset.uid;
  main.replaceChildren(el("p", "note", text));
}

export async function showDetail(uid) {
  const turn = ++latest;
  try {
    const reply = await fetch(`api/releases/${encodeURIComponent(uid)}`);
    if (!reply.ok) throw new Error(await reply.text());
    const release = await reply.json();
    if (turn === latest) paint(release);
  } catch (error) {
    if (turn === latest) showNote(error.message);
  }
}

function paint(r) {
  const open = main.dataset.uid === r.uid ? [...main.querySelectorAll("details")].map((d) => d.open) : [];
  const start = Date.parse(r.started);
  const fact = (name, value) => value && el("div", "", el("dt", "", name), el("dd", "", value));
  main.dataset.uid = r.uid;
  main.replaceChildren(...[
    el("h1", "", `${r.kind}/${r.workload} `, el("small", "", `#${r.number}`), badge(r.outcome)),
    r.message && r.message !== "live" && el("p", `reason ${r.outcome}`, r.message),
    el("dl", "", fact("Where", `${r.cluster} / ${r.namespace}`), fact("Image", r.image.replace("->", "→")), fact("Version", r.version),
      fact("Causes", r.causes.join(", ")), fact("Started", when(r.started)), fact("Took", duration(Date.parse(r.ended ?? r.now) - start))),
    section("Waterfall", waterfall(r, start)),
    section("What it waited for", r.waits.map((w) =>
      el("div", "wait-row", el("span", "time", duration(w.nanoseconds / 1e6)), el("span", "", w.for, w.open && " (still)")))),
    section("Events", r.events.map((e, i) => eventRow(e, start, open[i]))),
  ].filter(Boolean));
}

const section = (title, rows) => rows.length > 0 && el("section", "", el("h2", "", title), el("div", "card", ...rows));

function waterfall(r, start) {
  const total = Math.max(1, Date.parse(r.now) - start);
  const bar = (className, from, to, title) => {
    const node = el("span", `bar ${className}`);
    node.style.left = `${Math.min(99.6, Math.max(0, (100 * (Date.parse(from) - start)) / total))}%`;
    node.style.width = `${(100 * (Date.parse(to ?? r.now) - Date.parse(from))) / total}%`;
    node.title = title;
    return node;
  };
  const rows = r.spans.filter((s) => s.kind !== "wait").map((s) =>
    el("div", `span ${s.kind}`,
      el("span", "label", s.name, " ", el("small", "", s.detail)),
      el("span", "track", s.claimed && bar("queued", s.start, s.claimed, "waiting for a runner"),
        bar(s.outcome, s.claimed ?? s.start, s.end, s.outcome)),
      el("span", `outcome ${s.outcome}`, s.outcome),
      el("span", "time", duration(Date.parse(s.end ?? r.now) - Date.parse(s.start)))));
  const scale = el("span", "scale", ...[0, 0.5, 1].map((part) => el("span", "", part ? duration(total * part) : "0")));
  return rows.length ? [el("div", "span", el("span"), scale), ...rows] : [];
}

function eventRow(e, start, open) {
  const details = el("details", "",
    el("summary", "", el("span", "time", `+${duration(Date.parse(e.time) - start)}`), el("code", e.type.endsWith("failed") ? "failed" : "", e.type),
      el("span", "", e.summary, e.output && el("pre", "output", e.output))),
    el("pre", "", JSON.stringify(e.raw, null, 2)));
  details.open = open ?? false;
  return details;
}
