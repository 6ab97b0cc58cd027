import { ask } from "./api.js";
import { el } from "./dom.js";
import { target, toneOf } from "./words.js";

// logs has what was read from each attempt's pod, by the attempt's id.
const logs = new Map();

const attempts = (r) => r.spans?.filter((s) => s.run) ?? [];

// loadLogs reads the logs that are open on the screen, and may have grown.
export async function loadLogs(r) {
  const open = new Set([...document.querySelectorAll(".log[open]")].map((node) => node.dataset.key));
  const wanted = attempts(r).filter((s) => !r.readOnly && s.executor === "job" && open.has(s.run) && !logs.get(s.run)?.whole);
  await Promise.all(wanted.map(async (s) => {
    const log = await ask(["releases", r.uid, "logs", s.run]).catch((error) => ({ error: error.message }));
    logs.set(s.run, { ...log, whole: s.end && !log.error });
  }));
}

function output(r, s) {
  const log = logs.get(s.run);
  if (log?.cut) return ["This is only the end: at most 2,000 lines and 1 MiB. The command below prints it all.", log.text];
  if (log?.found) return [log.text ? "" : "It has printed nothing.", log.text];
  let why = "It ran on a runner, with no pod.";
  if (s.executor === "job" && r.readOnly) why = "This page cannot read its pod.";
  else if (s.executor === "job" && !log) return ["Reading its log…", ""];
  else if (log?.error) why = `Its log cannot be read: ${log.error.trim()}.`;
  else if (log) why = s.end ? "Its pod is gone." : "Its pod has not started.";
  if (r.noEvents) return [`${why} Any lines that were kept are in its events.`, ""];
  if (s.kept) return [`${why} These last lines were kept:`, s.kept];
  return [s.end ? `${why} No output was kept: see the task's logTail.` : why, ""];
}

export function logRows(r) {
  return attempts(r).map((s) => {
    const [note, text] = output(r, s);
    return el("details", { class: "log", "data-key": s.run, open: s.outcome !== "succeeded" },
      el("summary", "", el("span", "", `${s.phase} task ${s.name}`), " ", el("span", `outcome ${toneOf(s.outcome)}`, s.outcome)),
      note && el("p", "muted", note),
      text && el("pre", { class: "output", tabindex: "0" }, text),
      el("code", "muted", `bookend logs ${target(r)} -n ${r.namespace} --release ${r.number} --task ${s.task}`));
  });
}
