// Strings become text nodes and never markup, so whatever a task printed stays text.
// The second argument is a class name, or the element's attributes.
export function el(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    // The page's policy forbids a style attribute, but not this.
    if (name === "style") node.style.cssText = value;
    else if (value) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

export const byId = (id) => document.getElementById(id);

const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

// patchChildren changes only what differs, so that the focus, a selection and a click under way are kept.
export function patchChildren(parent, wanted) {
  const have = Map.groupBy(parent.childNodes, keyOf);
  const nodes = wanted.filter(Boolean).map((want) => patch(have.get(keyOf(want))?.shift(), want));
  arrange(parent, nodes);
}

// arrange gives the parent these children, and moves none that is in its place.
export function arrange(parent, nodes) {
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

export function patch(node, want) {
  if (!node) return want;
  if (node.nodeType === Node.TEXT_NODE) {
    // A log grows at its end, and what is selected in it stays selected.
    if (want.data.startsWith(node.data)) node.appendData(want.data.slice(node.length));
    else node.data = want.data;
    return node;
  }
  for (const name of new Set([...node.getAttributeNames(), ...want.getAttributeNames()])) {
    // Whether a part is open is the reader's choice.
    if (name === "open" || node.getAttribute(name) === want.getAttribute(name)) continue;
    if (name === "style") node.style.cssText = want.style.cssText;
    else if (want.hasAttribute(name)) node.setAttribute(name, want.getAttribute(name));
    else node.removeAttribute(name);
  }
  patchChildren(node, [...want.childNodes]);
  return node;
}
