// Elements and toolbar buttons. Text is only ever set as text.
import { emit } from "../../bridge/static/channel.js";

export function make(tag, className, parent, attributes = {}) {
  const element = Object.assign(document.createElement(tag), { className });
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  parent?.append(element);
  return element;
}

export function place(element, box) {
  for (const [side, pixels] of Object.entries(box)) element.style[side] = `${pixels}px`;
}

// Buttons are reused in order, so that the one with the keyboard's focus keeps it.
export function setButtons(row, specs) {
  while (row.children.length > specs.length) row.lastChild.remove();
  return specs.map((spec, n) => {
    const button = row.children[n] ?? make("button", "", row, { type: "button" });
    button.onclick = spec.press ?? (() => emit(spec.event));
    const look = JSON.stringify(spec);
    if (button.look !== look) dress(button, spec);
    button.look = look;
    return button;
  });
}

function dress(button, { text = "", glyph, colour, name, tip, pressed, dim }) {
  button.replaceChildren();
  if (glyph) {
    const mark = make("span", "glyph", button, { "aria-hidden": true });
    mark.textContent = glyph;
    mark.style.color = colour;
  }
  if (text) make("span", "words", button).textContent = text;
  button.title = tip ?? name ?? text;
  // A dim button still works: the server may not yet have heard of what it would undo.
  button.classList.toggle("dim", Boolean(dim));
  for (const [attribute, value] of [["aria-label", name], ["aria-pressed", pressed]]) {
    if (value === undefined) button.removeAttribute(attribute);
    else button.setAttribute(attribute, value);
  }
}

const FIELDS = "textarea, input:not([type=radio], [type=checkbox], [type=range]), [contenteditable]";

export const isTyping = ({ target }) => Boolean(target.closest?.(FIELDS));

export function undoKeys(event, to) {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
  event.preventDefault();
  emit({ to, type: key === "y" || event.shiftKey ? "redo" : "undo" });
}

// A leaf and its rectangle are drawn by different views, which light up together through this.
export const spotlight = new EventTarget();
export const light = (node) => spotlight.dispatchEvent(new CustomEvent("light", { detail: node }));
