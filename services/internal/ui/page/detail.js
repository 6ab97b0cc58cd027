import { actionBar, onActed } from "./actions.js";
import { ask } from "./api.js";
import { byId, el, patchChildren } from "./dom.js";
import { loadLogs, logRows } from "./logs.js";
import { waterfall } from "./waterfall.js";
import { badge, stateOf, target, toneOf, when } from "./words.js";

const main = byId("detail");
// wanted is the release to show, and shown what was last read of one.
let wanted, shown;
// Each request has a turn. A slow answer is still shown, unless a later one has come first.
let turns = 0, answered = 0;

// showInstead puts something other than a release on the screen.
export function showInstead(node) {
  wanted = shown = undefined;
  patchChildren(main, [node]);
}

export const showNote = (text) => showInstead(el("p", "note", text));

export async function showDetail(uid) {
  if (uid !== wanted && shown) {
    // No button of another release stays on the screen.
    shown = undefined;
    patchChildren(main, []);
  }
  wanted = uid;
  const turn = ++turns;
  const isLatest = () => turn === answered && uid === wanted;
  try {
    const release = await ask(["releases", uid]).finally(() => (answered = Math.max(answered, turn)));
    if (!isLatest()) return;
    shown = release;
    paint();
    await loadLogs(release);
    if (isLatest()) paint();
  } catch (error) {
    if (isLatest() && !shown) patchChildren(main, [el("p", "note", error.message)]);
  }
}

const fact = (name, value) => value && el("div", { "data-key": name }, el("dt", "", name), el("dd", "", value));

const section = (title, rows) =>
  rows?.length > 0 && el("section", { "data-key": title }, el("h2", "", title), el("div", "card", rows));

function paint() {
  const r = shown;
  const reason = r.needs === "rolled back" ? r.rolledBack : r.message;
  patchChildren(main, [el("article", { "data-key": r.uid },
    el("h1", "", `${target(r)} `, el("small", "", `#${r.number}`), badge(r)),
    reason && reason !== "live" && el("p", `reason ${toneOf(stateOf(r))}`, reason),
    actionBar(r),
    el("dl", "",
      fact("Where", `${r.cluster} / ${r.namespace}`), fact("Image", r.image.replace("->", "→")), fact("Version", r.version),
      fact("Commit", r.commit), fact("Deployer", r.deployer), fact("Causes", r.causes.join(", ")), fact("Started", when(r.started)), fact("Took", r.took),
      fact("Changed", r.changed?.join(", "))),
    section("What people did", r.actions?.map((action) => el("div", "action-row", action))),
    section("Logs", logRows(r)),
    section("Waterfall", waterfall(r)),
    section("What it waited for", r.waits?.map((w) =>
      el("div", { class: "wait-row", "data-key": w.for }, el("span", "time", w.took), el("span", "", w.for, w.open && " (still)")))),
    section("Events", r.events?.map(eventRow) ?? [el("p", "muted", r.noEvents)]))]);
}

const eventRow = (e) =>
  el("details", { class: "event", "data-key": e.id },
    el("summary", "",
      el("span", "time", `+${e.after}`), el("code", e.type.endsWith("failed") ? "failed" : "", e.type), el("span", "", e.summary)),
    el("pre", "", JSON.stringify(e.raw, null, 2)));

const refresh = () => wanted && showDetail(wanted);

onActed(refresh);
main.addEventListener("toggle", (event) => event.target.matches(".log[open]") && loadLogs(shown).then(() => shown && paint()), true);
// Waits and logs grow with no event to say so.
const mayGrow = () => !shown || shown.outcome === "running" || shown.spans?.some((s) => s.run && !s.end);
setInterval(() => answered === turns && mayGrow() && refresh(), 3000);
