import { el } from "./dom.js";
import { toneOf } from "./words.js";

export function waterfall(r) {
  if (!r.spans) return [];
  const start = Date.parse(r.started);
  const percent = (time) => (100 * (Date.parse(time ?? r.end) - start)) / Math.max(1, Date.parse(r.end) - start);
  const bar = (tone, from, to, title) => {
    const left = Math.min(99.6, Math.max(0, percent(from)));
    return el("span", { class: `bar ${tone}`, title, style: `left: ${left}%; width: ${Math.min(100, percent(to)) - left}%` });
  };
  const row = (s) =>
    el("div", { class: `span ${s.kind}`, "data-key": s.name + s.start },
      el("span", "label", s.name, " ", el("small", "", s.detail)),
      el("span", "track",
        s.claimed && bar("queued", s.start, s.claimed, "waiting for a runner"),
        bar(toneOf(s.outcome), s.claimed ?? s.start, s.end, s.outcome)),
      el("span", `outcome ${toneOf(s.outcome)}`, s.outcome),
      el("span", "time", s.took));
  const scale = el("span", "scale", ["0", ...r.scale].map((text) => el("span", "", text)));
  return [el("div", "span", el("span", ""), scale), ...r.spans.map(row)];
}
