import { ask } from "./api.js";
import { showInstead, showNote } from "./detail.js";
import { el } from "./dom.js";
import { matching } from "./list.js";
import { badge, target, when } from "./words.js";

export const wantsDeployed = () => location.hash === "#deployed";

// The table is drawn whole, so a large cluster has to be filtered.
const mostRows = 500;

const images = (names) => names?.map((name) => el("div", "", el("code", "", name)));

const row = ({ serving, ...r }) =>
  el("tr", { "data-key": r.namespace + target(r) },
    el("td", "", el("a", { href: `#${r.uid}` }, target(r)), el("div", "muted", r.namespace)),
    el("td", "", images(serving.images) ?? el("span", "muted", "nothing")),
    el("td", "", serving.version, serving.commit && el("div", "muted", serving.commit.slice(0, 7))),
    el("td", "", serving.since && when(serving.since), el("div", "muted", serving.deployer)),
    el("td", "", (serving.next || r.needs || r.outcome === "warning") &&
      [badge(r), ...(images(serving.next) ?? []), el("div", "muted", r.rolledBack ?? r.message)]));

export async function showDeployed() {
  try {
    const rows = matching(await ask(["deployed"]));
    if (!wantsDeployed()) return;
    const heads = ["Workload", "Serves", "Version", "Since, and by", "Behind it"].map((head) => el("th", { scope: "col" }, head));
    showInstead(el("article", { "data-key": "deployed" },
      el("h1", "", "What is deployed"),
      el("table", "card deployed", el("thead", "", el("tr", "", heads)), el("tbody", "", rows.slice(0, mostRows).map(row))),
      rows.length > mostRows && el("p", "muted", `And ${rows.length - mostRows} more. Pick a namespace, or search.`)));
  } catch (error) {
    if (wantsDeployed()) showNote(error.message);
  }
}
