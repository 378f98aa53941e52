// Asking for the tap without which a browser may neither make sound nor keep its screen on.
import { general } from "./words.js";

/** @typedef {"sound" | "screen"} Purpose */

/** @type {Set<Purpose>} */
const waiting = new Set();

// It has no handler of its own, since a tap on any other control does as well.
const button = Object.assign(document.createElement("button"), { id: "tap", hidden: true });
document.body.append(button);

/**
 * @param {Purpose} purpose
 * @param {boolean} isNeeded
 */
export function askForTap(purpose, isNeeded) {
  if (isNeeded === waiting.has(purpose)) return;
  if (isNeeded) waiting.add(purpose);
  else waiting.delete(purpose);
  button.textContent = general.tapTo([...waiting]);
  button.hidden = !waiting.size;
}

/** @param {() => void} action */
export const onTap = (action) => document.addEventListener("click", action, true);
