import { badge, el, when } from "./dom.js";
import { showDetail, showNote } from "./detail.js";

const maxRows = 300;
const byId = (id) => document.getElementById(id);
let releases = [];
let shown = "";

const chosen = () => releases.find((r) => r.uid === location.hash.slice(1));

function matches(r) {
  const text = `${r.namespace} ${r.kind}/${r.workload} ${r.image} ${r.version ?? ""} ${r.message}`.toLowerCase();
  const is = (id, value) => [value, ""].includes(byId(id).value);
  return is("namespace", r.namespace) && is("outcome", r.outcome) &&
    byId("search").value.toLowerCase().split(/[\s,]+/).every((word) => text.includes(word));
}

function row(r) {
  const link = el("a", "",
    el("span", "name", `${r.kind}/${r.workload} `, el("small", "", `#${r.number}`)), badge(r.outcome),
    el("span", "muted", `${r.namespace} · ${r.causes.join(", ") || "no change"}`), el("span", "muted end", when(r.started)));
  link.href = `#${r.uid}`;
  if (r === chosen()) link.ariaCurrent = "page";
  return el("li", "", link);
}

function paint() {
  const found = releases.filter(matches);
  if (!location.hash && found.length) history.replaceState(null, "", `#${found[0].uid}`);
  const focused = document.activeElement.hash;
  byId("releases").replaceChildren(...found.slice(0, maxRows).map(row));
  [...byId("releases").querySelectorAll("a")].find((a) => a.hash === focused)?.focus({ preventScroll: true });
  byId("count").textContent = `${Math.min(found.length, maxRows)} of ${releases.length} releases`;

  const r = chosen();
  const state = r ? r.uid + r.updated : "";
  if (!r) showNote(releases.length ? "Choose a release." : "No releases yet. They appear here as they start.");
  else if (state !== shown) showDetail(r.uid);
  shown = state;
}

function showSource(source) {
  byId("source").textContent = source;
  byId("source").className = source;
}

const feed = new EventSource("api/releases");
feed.onerror = () => showSource("disconnected");
feed.onmessage = ({ data }) => {
  const list = JSON.parse(data);
  releases = list.releases.reverse();
  showSource(list.source);
  byId("problem").hidden = !list.problem;
  byId("problem").textContent = list.problem ?? "";
  const listed = new Set([...byId("namespace").options].map((option) => option.value));
  for (const name of [...new Set(releases.map((r) => r.namespace))].sort()) {
    if (!listed.has(name)) byId("namespace").add(new Option(name));
  }
  paint();
};
byId("filters").addEventListener("input", paint);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", paint);
// A wait grows with no event to say so.
setInterval(() => chosen()?.outcome === "running" && showDetail(chosen().uid), 5000);
