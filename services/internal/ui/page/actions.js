import { ask } from "./api.js";
import { byId, el } from "./dom.js";
import { target } from "./words.js";

const dialog = byId("confirm");
// onScreen is the release whose buttons show, and asked what the dialog is about. New events change only the first.
let onScreen, asked;
let acted = () => {};
// answers has what came of the last action on each release. It says nothing of where the release stands, which changes.
const answers = new Map();

export const onActed = (listener) => (acted = listener);

const label = ({ type, task }) => [type[0].toUpperCase() + type.slice(1), task].filter(Boolean).join(" ");

export function actionBar(r) {
  onScreen = r;
  const buttons = (r.offers ?? []).map((offer, i) =>
    el("button", { type: "button", class: offer.type, "data-key": label(offer), "data-offer": `${i}` }, label(offer)));
  const note = r.readOnly ? `Read-only: ${r.readOnly}.` : r.unoffered && `No action here: ${r.unoffered}.`;
  return el("div", "actions", buttons, el("span", { class: "muted", role: "status" }, answers.get(r.uid) ?? note));
}

byId("detail").addEventListener("click", ({ target: button }) => {
  const offer = onScreen?.offers?.[button.dataset.offer];
  if (!offer) return;
  const { effects, ...action } = offer;
  asked = { uid: onScreen.uid, action, sending: new AbortController() };
  byId("confirm-title").textContent = `${label(action)}: ${target(onScreen)} #${onScreen.number} in ${onScreen.namespace}`;
  byId("confirm-effect").replaceChildren(...(effects ?? ["The release goes on."]).map((effect) => el("p", "", effect)));
  byId("confirm-image").replaceChildren(...(action.images ?? []).map((image) => el("li", "", el("code", "", image))));
  byId("do").disabled = false;
  byId("confirm-error").textContent = byId("reason").value = "";
  byId("do").textContent = label(action);
  dialog.showModal();
});

byId("cancel").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => dialog.open || asked.sending.abort());

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { uid, action, sending } = asked;
  byId("do").disabled = true;
  try {
    const body = { ...action, reason: byId("reason").value };
    answers.set(uid, `Accepted: ${await ask(["releases", uid, "actions"], { body, signal: sending.signal })}`);
    dialog.close();
  } catch (error) {
    if (sending.signal.aborted) answers.set(uid, "You cancelled while it was being sent. If it arrived, it is listed below.");
    else byId("confirm-error").textContent = error.message;
  }
  byId("do").disabled = false;
  acted();
});
