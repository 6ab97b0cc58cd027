import { ask } from "./api.js";
import { byId, el } from "./dom.js";
import { target } from "./words.js";

const dialog = byId("confirm");
// onScreen is the release whose buttons show, and asked what the dialog is about. New events change only the first.
let onScreen, asked;
let acted = () => {};
// answers has what came of the last action on each release.
const answers = new Map();

export const onActed = (listener) => (acted = listener);

function label({ type, task, enforced }) {
  return [type[0].toUpperCase() + type.slice(1), task, enforced && "enforced tasks"].filter(Boolean).join(" ");
}

const effects = {
  approve: "The task passes, and this release goes on.",
  reject: "The task fails, and so does this release.",
  retry: "The tasks that failed run again.",
  dismiss: "The failure no longer shows. The failed template is still refused.",
  skip: "The release goes on without the tasks that it waits for or failed on.",
};

export function actionBar(r) {
  onScreen = r;
  const buttons = (r.offers ?? []).map((offer, i) =>
    el("button", { type: "button", class: offer.type, "data-key": label(offer), "data-offer": `${i}` }, label(offer)));
  const note = r.readOnly ? `Read-only: ${r.readOnly}.` : r.unoffered && `No action here: ${r.unoffered}.`;
  return el("div", "actions", buttons, el("span", { class: "muted", role: "status" }, answers.get(r.uid) ?? note));
}

byId("detail").addEventListener("click", ({ target: button }) => {
  const action = onScreen?.offers?.[button.dataset.offer];
  if (!action) return;
  asked = { uid: onScreen.uid, action };
  byId("confirm-title").textContent = `${label(action)}: ${target(onScreen)} #${onScreen.number} in ${onScreen.namespace}`;
  byId("confirm-image").textContent = onScreen.image.replace("->", "→");
  byId("confirm-effect").textContent =
    onScreen.needs === "rolled back" && ["retry", "skip"].includes(action.type)
      ? `The failed template returns: ${onScreen.rolledBack}`
      : effects[action.type];
  byId("confirm-error").textContent = byId("reason").value = "";
  byId("do").textContent = label(action);
  dialog.showModal();
});

byId("cancel").addEventListener("click", () => dialog.close());

dialog.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { uid, action } = asked;
  byId("do").disabled = true;
  try {
    answers.set(uid, await ask([uid, "actions"], { ...action, reason: byId("reason").value }));
    dialog.close();
  } catch (error) {
    byId("confirm-error").textContent = error.message;
  }
  byId("do").disabled = false;
  acted();
});
