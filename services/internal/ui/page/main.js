import { ask } from "./api.js";
import { showDeployed, wantsDeployed } from "./deployed.js";
import { byId } from "./dom.js";
import { showDetail, showNote } from "./detail.js";
import { listed, showList } from "./list.js";

const filters = ["search", "namespace", "outcome"];
const releases = new Map();
let shown, unsure;

const chosen = () => releases.get(location.hash.slice(1));

function paint() {
  if (!location.hash) {
    const [first] = listed(releases).flat();
    if (first) history.replaceState(null, "", `#${first.uid}`);
  }
  showList(releases, chosen(), unsure);
  byId("deployed-link").toggleAttribute("aria-current", wantsDeployed());
  if (wantsDeployed()) {
    showDeployed();
  } else if (!location.hash) {
    showNote(releases.size ? "No release matches." : "No releases yet. They appear here as they start.");
  } else if (!chosen() || chosen() !== shown) {
    // The cluster may have a release that is not in the list.
    showDetail(location.hash.slice(1));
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

function readFilters() {
  const linked = new URLSearchParams(location.search);
  offerNamespace(linked.get("namespace") ?? "");
  for (const id of filters) byId(id).value = linked.get(id) ?? "";
}

readFilters();

byId("filters").addEventListener("input", () => {
  const address = new URL(location);
  address.search = new URLSearchParams(filters.map((id) => [id, byId(id).value]).filter(([, value]) => value));
  history.replaceState(null, "", address);
  paint();
});
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("skip").addEventListener("click", () => byId("detail").focus());
// A browser sends this for a click on a release, and for Back and Forward.
addEventListener("popstate", () => {
  readFilters();
  paint();
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, select")) return;
  event.preventDefault();
  byId("search").focus();
});

const pollEvery = 400;
let version = -1;

function take(update) {
  if (update.version === version) return;
  [version, unsure] = [update.version, update.unsure];
  if (update.whole) releases.clear();
  for (const r of update.releases) releases.set(r.uid, { ...r, startedAt: Date.parse(r.started) });
  new Set(update.releases.map((r) => r.namespace)).forEach(offerNamespace);
  // What could not be read during the trouble can be read now.
  if (byId("source").className !== update.source) shown = undefined;
  showSource(update.source, update.problem);
  paint();
}

for (;;) {
  try {
    take(await ask(["releases"], { query: { since: version } }));
  } catch (error) {
    version = -1;
    showSource("disconnected", error.message);
  }
  await new Promise((resolve) => setTimeout(resolve, pollEvery));
}
