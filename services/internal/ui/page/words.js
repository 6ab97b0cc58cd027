import { el } from "./dom.js";

export const target = (r) => `${r.kind}/${r.workload}`;

// stateOf is the one word for a release, in its badge and in the filter.
export const stateOf = (r) => r.needs ?? r.outcome;

export const toneOf = (word) => word.replaceAll(" ", "-");

export const badge = (r) => el("span", `badge ${toneOf(stateOf(r))}`, r.needs === "approval" ? "needs approval" : stateOf(r));

const shortTime = new Intl.DateTimeFormat(undefined, {
  month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23",
});

export const when = (time) => shortTime.format(new Date(time));
