import { arrange, byId, el, patch } from "./dom.js";
import { badge, stateOf, target, when } from "./words.js";

const page = 100;
const groups = ["needy", "others"];
let limit = page;
// rows has the element of each release on the screen, with what it was drawn from.
let rows = new Map();
let repaint = () => {};
let pointing = false;
let filtered = "";

const searched = new WeakMap();

function textOf(r) {
  if (!searched.has(r)) {
    const parts = [r.namespace, target(r), r.name, r.image, r.version, r.commit, r.deployer, r.message, r.rolledBack, stateOf(r),
      r.actions, r.serving?.images, r.serving?.version, r.serving?.deployer];
    searched.set(r, parts.flat().join(" ").toLowerCase());
  }
  return searched.get(r);
}

// matching returns the releases that match the filters.
export function matching(all) {
  const words = byId("search").value.toLowerCase().replaceAll("#", " #").split(/[\s,]+/).filter((word) => word && word !== "#");
  const [namespace, outcome] = [byId("namespace").value, byId("outcome").value];
  // A word that is a workload's whole name means that workload, and not those whose names go on.
  const targets = new Set(all.map(target));
  const has = (r, word) => (targets.has(word) ? target(r) === word : word === `#${r.number}` || textOf(r).includes(word));
  return all.filter((r) =>
    [r.namespace, ""].includes(namespace) && [r.outcome, stateOf(r), ""].includes(outcome) && words.every((word) => has(r, word)));
}

// listed returns the releases that match the filters, newest first: those that need a person, and the others.
export function listed(releases) {
  const found = matching([...releases.values()].reverse()).sort((a, b) => b.startedAt - a.startedAt);
  return [found.filter((r) => r.needs), found.filter((r) => !r.needs)];
}

function row(r, isChosen) {
  const drawn = rows.get(r.uid);
  if (drawn?.r === r && drawn.isChosen === isChosen) return drawn;
  const link = el("a", { href: `#${r.uid}`, "aria-current": isChosen && "page" },
    el("span", "name", `${target(r)} `, el("small", "", `#${r.number}`)), badge(r),
    el("span", "muted", `${r.namespace} · ${r.causes.join(", ") || "no change"}`), el("span", "muted end", when(r.started)));
  return { r, isChosen, node: patch(drawn?.node, el("li", "", link)) };
}

// With unsure set, a release that needs a person may be missing.
export function showList(releases, chosen, unsure) {
  repaint = () => showList(releases, chosen, unsure);
  const filters = ["search", "namespace", "outcome"].map((id) => byId(id).value).join("\n");
  if (filters !== filtered) [filtered, limit, pointing] = [filters, page, false];
  const found = listed(releases);
  const unseen = pointing && rows.size ? found.flat().slice(0, limit).filter((r) => !rows.has(r.uid)).length : 0;
  byId("news").hidden = !unseen;
  byId("news").textContent = `Show ${unseen} new`;
  if (pointing && rows.size) {
    // No row moves from under the pointer.
    for (const [uid, { r }] of rows) rows.set(uid, row(releases.get(uid) ?? r, uid === chosen?.uid));
    return;
  }
  const focused = document.activeElement;
  const next = new Map();
  groups.forEach((id, i) => {
    const some = found[i].slice(0, limit - next.size);
    for (const r of some) next.set(r.uid, row(r, r === chosen));
    arrange(byId(id), some.map((r) => next.get(r.uid).node));
    byId(`${id}-title`).hidden = some.length === 0;
  });
  rows = next;
  // A row that went to the other group was taken out and put back.
  if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
  const total = found[0].length + found[1].length;
  byId("needy-title").textContent = `Needs a person (${found[0].length})`;
  byId("others-title").textContent = found[0].length || unsure ? "Others" : "Nothing here needs a person";
  byId("count").textContent = `${total} of ${releases.size} releases`;
  byId("more").hidden = total <= limit;
}

function showMore() {
  [limit, pointing] = [limit + page, false];
  repaint();
  // An observer tells only of changes. A reader who is at the end again before the next frame would get no more rows.
  nearTheEnd.disconnect();
  nearTheEnd.observe(byId("more"));
}

byId("more").addEventListener("click", showMore);
byId("news").addEventListener("click", showMore);
const nearTheEnd = new IntersectionObserver((seen) => seen.at(-1).isIntersecting && showMore(),
  { root: byId("releases"), rootMargin: "400px" });
nearTheEnd.observe(byId("more"));

byId("releases").addEventListener("pointermove", () => (pointing = true));
byId("releases").addEventListener("pointerleave", () => {
  pointing = false;
  repaint();
});
byId("releases").addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const links = [...byId("releases").querySelectorAll("a")];
  const link = links[links.indexOf(event.target) + step];
  link?.focus();
  link?.click();
});
