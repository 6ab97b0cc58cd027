import "./api.js";
import { byId } from "./dom.js";
import { showDetail, showNote } from "./detail.js";
import { listed, showList } from "./list.js";

const filters = ["search", "namespace", "outcome"];
const releases = new Map();
let shown;

const chosen = () => releases.get(location.hash.slice(1));

function paint() {
  if (!location.hash) {
    const [first] = listed(releases).flat();
    if (first) history.replaceState(null, "", `#${first.uid}`);
  }
  showList(releases, chosen());
  if (!chosen()) {
    const none = location.hash ? "That release is not listed. Its events may have expired." : "No release matches.";
    showNote(releases.size ? none : "No releases yet. They appear here as they start.");
  } else if (chosen() !== shown) {
    showDetail(chosen().uid);
  }
  shown = chosen();
}

function showSource(source, problem) {
  byId("source").textContent = source;
  byId("source").className = source;
  byId("problem").hidden = !problem;
  byId("problem").textContent = problem ?? "";
}

function offerNamespace(name) {
  const options = [...byId("namespace").options];
  if (options.some((option) => option.value === name)) return;
  byId("namespace").add(new Option(name), options.find((option) => option.value > name));
}

const linked = new URLSearchParams(location.search);
offerNamespace(linked.get("namespace") ?? "");
for (const id of filters) byId(id).value = linked.get(id) ?? "";

byId("filters").addEventListener("input", () => {
  const address = new URL(location);
  address.search = new URLSearchParams(filters.map((id) => [id, byId(id).value]).filter(([, value]) => value));
  history.replaceState(null, "", address);
  paint();
});
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("skip").addEventListener("click", () => byId("detail").focus());
addEventListener("hashchange", paint);
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  byId("search").focus();
});

const feed = new EventSource("api/releases");
feed.onerror = () => showSource("disconnected", "`bookend ui` does not answer.");
feed.onmessage = ({ data }) => {
  const update = JSON.parse(data);
  if (update.whole) releases.clear();
  for (const r of update.releases) releases.set(r.uid, r);
  new Set(update.releases.map((r) => r.namespace)).forEach(offerNamespace);
  // What could not be read during the trouble can be read now.
  if (byId("source").className !== update.source) shown = undefined;
  showSource(update.source, update.problem);
  paint();
};
